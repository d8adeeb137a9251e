import datetime

import pytest
from django.urls import reverse

from exchange.cards.events import played_events
from exchange.cards.importing import import_cards, undo_card_import
from exchange.exports import reference
from exchange.exports.editions import Edition
from play.placings.results import event_results, placings
from scoring.cards import read_cards
from scoring.models import Dispute
from scoring.services.rulings import record_forfeit, rule_on_dispute
from scoring.services.standings import stage_standings
from tests.builders import build, pools
from tests.builders.eventful import finished_singles
from tests.builders.scores import report
from tournaments.errors import Refusal
from tournaments.models import Event, Game, Player, Tournament
from tournaments.sheets import Source
from tournaments.sheets.writing import as_csv, as_xlsx

HEADER = "Date,Tournament,Category,Stage,Pool,StageGame,Player,Opponent,Pts/20s,Total"


def cards(*games, category="Singles"):
    """Each game is (stage, pool, number, one name, the other, the points on one's card, on the other's)."""
    lines = [
        f"2019-08-03,Summer Open,{category},{stage},{pool},{number},{player},{opponent},{kind},{total}"
        for stage, pool, number, a, b, points_a, points_b in games
        for player, opponent, points in ((a, b, points_a), (b, a, points_b))
        for kind, total in (("Pts", points), ("20s", points + 1))
    ]
    return "\n".join([HEADER, *lines])


GAMES = [
    ("Prelim", "A", 1, "Ann", "Bo", 6, 2),
    ("Prelim", "A", 2, "Ann", "Cy", 5, 3),
    ("Prelim", "A", 3, "Bo", "Cy", 8, 2),
]


def bring_in(user, content, **options):
    events = played_events(read_cards(Source("cards", content)), "", datetime.date.min)
    return import_cards(user, events, file_name="cards.csv", **options)


def table(stage):
    rows = stage_standings(stage).rows
    return sorted((row.entrant.name, row.rank, row.games, row.points, row.twenties) for row in rows)


def test_cards_become_a_finished_event_whose_dispute_can_be_ruled_on(organiser):
    known = Player.objects.create(organisation=build.tournament(organiser).organisation, name="ANN")

    [event] = bring_in(organiser, cards(*GAMES))

    assert (event.tournament.name, str(event.tournament.date)) == ("Summer Open", "2019-08-03")
    assert event_results(event).final
    assert event.entrants.first().player == known
    assert table(event.stages.get()) == [("ANN", 1, 2, 11, 13), ("Bo", 3, 1, 2, 3), ("Cy", 2, 1, 3, 4)]
    first, second = Dispute.objects.all()
    assert [str(each.report.score) for each in (first, second)] == ["8–0", "6–2"]
    rule_on_dispute(first.game, build.ACTOR, uphold=first.report_id)
    assert [each.entrant.name for each in placings(event)] == ["ANN", "Bo", "Cy"]


def test_the_same_games_in_another_order_are_not_imported_twice(organiser):
    bring_in(organiser, cards(*GAMES))
    header, *rows = cards(*GAMES).splitlines()

    assert bring_in(organiser, "\n".join([header, *reversed(rows)])) == []
    assert Event.objects.count() == 1


def test_one_event_that_cannot_come_in_keeps_the_whole_file_out(organiser):
    bring_in(organiser, cards(*GAMES))
    doubles = cards(("Prelim", "A", 1, "Di/Ed", "Flo/Gus", 4, 4), category="Doubles")

    with pytest.raises(Refusal, match="already has Singles, with other games"):
        bring_in(organiser, doubles + cards(*GAMES[:2]).removeprefix(HEADER))

    assert (Event.objects.count(), Player.objects.count()) == (1, 3)


def test_undoing_imports_removes_what_they_made_and_nothing_else(organiser, tournament):
    Player.objects.create(organisation=tournament.organisation, name="Cy")
    [singles] = bring_in(organiser, cards(*GAMES))
    [doubles] = bring_in(organiser, cards(("Prelim", "A", 1, "Ann/Ed", "Flo/Gus", 4, 4), category="Doubles"))
    assert doubles.tournament == singles.tournament

    undo_card_import(singles.card_import, build.ACTOR)
    assert [each.name for each in Player.objects.all()] == ["Ann", "Cy", "Ed", "Flo", "Gus"]
    undo_card_import(Event.objects.get().card_import, build.ACTOR)

    assert list(Tournament.objects.all()) == [tournament]
    assert [each.name for each in Player.objects.all()] == ["Cy"]


def test_two_games_with_one_number_both_count(organiser):
    [event] = bring_in(organiser, cards(GAMES[0], ("Prelim", "A", 1, "Ann", "Cy", 5, 3)))

    assert table(event.stages.get())[0] == ("Ann", 1, 2, 11, 13)
    assert [game.number for game in Game.objects.all()] == [1, 2]


def test_stages_are_put_in_order_of_play_whatever_the_order_of_rows(organiser):
    [event] = bring_in(organiser, cards(("Final", "1v2", 1, "Cy", "Ann", 9, 3), *GAMES))

    assert [stage.name for stage in event.stages.all()] == ["Prelim", "Final"]
    assert [each.entrant.name for each in placings(event)] == ["Cy", "Ann", "Bo"]


def test_exported_cards_import_with_the_same_standings_and_placings(tournament):
    event = finished_singles(tournament)
    Player.objects.update(hidden=False)

    content = as_xlsx([reference.matches(Edition(event, public=True))])
    [copy] = bring_in(build.user(), content, tiebreaks=["points", "twenties"])

    stages = list(copy.stages.all())
    assert [stage.name for stage in stages] == ["Preliminary", "Power pools", "Semifinals", "Final"]
    assert [table(stage) for stage in stages[:2]] == [table(stage) for stage in event.stages.all()[:2]]
    assert [each.entrant.name for each in placings(copy)] == [each.entrant.name for each in placings(event)]


def test_a_traditional_game_that_both_sides_forfeited_does_not_come_back_as_a_dispute(event):
    Event.objects.update(rule_set="traditional")
    event.refresh_from_db()
    stage, _ = pools.drawn(event, 4)
    *singly, doubly = pools.games_in(stage).without_byes()
    for game in singly:
        report(game, (100, 40))
    record_forfeit(doubly, build.ACTOR, by=[doubly.side_a, doubly.side_b])

    [copy] = bring_in(build.user(), as_csv(reference.matches(Edition(event, public=True))))

    assert table(copy.stages.get()) == table(stage)


def test_forfeits_that_do_not_share_out_a_games_points_are_exported_and_imported_as_they_count(event):
    Event.objects.update(forfeit_points=6)
    stage, _ = pools.drawn(event, 4)
    *singly, doubly = Game.objects.filter(pool__stage=stage, number__lte=2)
    for game in singly:
        record_forfeit(game, build.ACTOR, by=[game.side_a])
    record_forfeit(doubly, build.ACTOR, by=[doubly.side_a, doubly.side_b])
    for game in Game.objects.filter(pool__stage=stage, number=3):
        report(game, (5, 3))

    [copy] = bring_in(build.user(), as_csv(reference.matches(Edition(event, public=True))))

    assert table(copy.stages.get()) == table(stage)
    assert sum(points for _, _, _, points, _ in table(stage)) == 3 * 6 + 2 * 8


def test_a_dispute_is_exported_as_two_cards_that_disagree(organiser):
    [event] = bring_in(organiser, cards(*GAMES))

    [pool] = read_cards(Source("cards", as_csv(reference.matches(Edition(event, public=True))))).pools

    assert [game.names for game in pool.disputes] == [("Bo", "Cy")]


def test_one_unnumbered_event_is_chosen_from_a_file_of_many(organiser_client):
    wanted = cards(*((stage, pool, "", *rest) for stage, pool, _number, *rest in GAMES))
    broken = cards(*GAMES, category="Doubles").partition("\n")[2].replace(",Pts,6", ",Pts,six")
    address = organiser_client.post(reverse("exchange:import_cards"), {"text": f"{wanted}\n{broken}"}).url
    assert '<option value="Summer Open 2019-08-03 Singles">' in organiser_client.get(address).text
    address += "&event=Summer Open 2019-08-03 Singles"
    organiser_client.post(address, {"tiebreaks": "points,head_to_head,twenties"})
    assert (Event.objects.get().name, sorted(Game.objects.values_list("number", flat=True))) == (
        "Singles",
        [1, 2, 3],
    )
