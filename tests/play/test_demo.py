from collections import Counter

from play.rehearsal.demo import add_demo
from tests.builders import build
from tournaments.models import Event, Game, Player, Tournament


def test_the_demo_is_a_championship_in_mid_play_and_is_added_once(db, client):
    owner = build.user(is_superuser=True)
    add_demo(owner)
    add_demo(owner)

    first = Event.objects.earliest("pk")
    games = Game.objects.filter(pool__stage__event=first)
    assert (Tournament.objects.get().events.count(), Player.objects.count()) == (6, 400)
    assert (first.entrants.count(), games.count()) == (128, 640)
    assert Counter(games.filter(result__finished=True).values_list("number", flat=True)) == dict.fromkeys(
        range(1, 6), 64
    )
    client.force_login(owner)
    assert client.get("/manage/players/").context["page"].paginator.count == 400
    assert client.get(f"/manage/players/{Player.objects.first().pk}/").status_code == 200
