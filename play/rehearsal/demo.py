"""A championship in mid-play, with invented people, to look round."""

import datetime
from dataclasses import replace
from random import Random

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from play.rehearsal.autoplay import open_next, play_event, play_games
from play.rehearsal.invented import RATING_SPREAD, invented_names, invented_rating
from seeding.formats.engine.programmes import PROGRAMMES
from seeding.formats.services.programmes import start_tournament
from seeding.ratings.engine.history import PastEvent, PastResult
from seeding.ratings.services.history import import_history
from tournaments.entries.services.entrants import register_many
from tournaments.models import Entrant, Event, Installation, Organisation, Player
from tournaments.services.transactions import Actor

PLAYERS = {Event.Division.COMPETITIVE: 128, Event.Division.RECREATIONAL: 220, Event.Division.CUES: 52}
GAMES_PLAYED = 5
TOWNS = ["Ayr", "Belleville", "Budapest", "Elmira", "Exeter", "Hamilton", "London", "Stratford", "Tavistock"]
# Name, class, days ago, and how many of this year's field were there.
PAST_EVENTS = [
    ("Last year’s championship", "WCC", 364, 90),
    ("Autumn Classic", "NCA Tier 1", 260, 44),
    ("Winter Challenge", "NCA Tier 2", 130, 32),
    ("Spring Open", "NCA Tier 1", 50, 48),
]


def _history(players: list[Player], today: datetime.date, random: Random) -> list[PastEvent]:
    events = []
    for name, event_class, days, size in PAST_EVENTS:
        form = {each.name: invented_rating(Random(each.name)) for each in random.sample(players, size)}
        order = sorted(form, key=lambda player: random.gauss(-form[player], RATING_SPREAD / 2))
        results = tuple(PastResult((player,), place) for place, player in enumerate(order, 1))
        events.append(PastEvent(name, today - datetime.timedelta(days), results, event_class=event_class))
    return events


def _enter(event: Event, players: list[Player], actor: Actor) -> None:
    if event.is_doubles:
        entrants = [Entrant(player=a, partner=b) for a, b in zip(players[::2], players[1::2], strict=True)]
    else:
        entrants = [Entrant(player=each) for each in players]
    for entrant in entrants:
        entrant.paid = True
    register_many(event, actor, entrants)


@transaction.atomic
def add_demo(owner: User) -> None:
    """Once for an installation. Competitive Singles is half played, and Cue Doubles is finished."""
    if not Installation.objects.filter(pk=Installation.get().pk, has_demo=False).update(has_demo=True):
        return
    random, actor, today = Random(20), Actor.of(owner), timezone.localdate()
    organisation = Organisation.objects.create(name="Demo")
    day = PROGRAMMES["wcc"]
    singles_first = sorted(day.events, key=lambda planned: planned.category != Event.Category.SINGLES)
    tournament = start_tournament(
        organisation,
        replace(day, events=tuple(singles_first)),
        actor,
        name="Demo Championship",
        date=today,
        venue="Maple Hall",
        time_zone="America/Toronto",
    )
    names = iter(invented_names(sum(PLAYERS.values()), random))
    for division, count in PLAYERS.items():
        players = Player.objects.bulk_create(
            Player(organisation=organisation, name=next(names), town=random.choice(TOWNS))
            for _ in range(count)
        )
        for event in tournament.events.filter(division=division):
            _enter(event, players, actor)
        if division == Event.Division.COMPETITIVE:
            import_history(
                organisation, actor, _history(players, today, random), file_name="Invented results"
            )

    play_event(
        tournament.events.get(division=Event.Division.CUES, category=Event.Category.DOUBLES), actor, random
    )
    preliminary = tournament.events.earliest("pk").stages.earliest("position")
    open_next(preliminary, actor, random)
    play_games(preliminary, actor, random, through=GAMES_PLAYED)
