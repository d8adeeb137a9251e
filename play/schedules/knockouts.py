"""Keeping a knockout's matches and games in step with its results."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from play.schedules.in_play import drawn_pools
from scoring.engine.scores import Score
from scoring.services.games import final_result, result_of
from seeding.formats.services.stages import plan_of
from seeding.pairing.brackets import bracket
from seeding.pairing.knockout import KnockoutState, MatchState, Sides, play_out
from tournaments.errors import Refusal
from tournaments.models import Entrant, Event, Game, Match, Pool, Seat, Side, Stage
from tournaments.services.schedule import Pairing, set_schedule
from tournaments.services.transactions import Actor, Change, changing


@dataclass(frozen=True)
class Knockout:
    """One bracket as it is stored."""

    pool: Pool
    seats: list[Seat]
    matches: dict[str, Match]
    # By a match's key and sides, including those that a correction has retired.
    games: dict[tuple[str, Sides], dict[int, Game]]

    @classmethod
    def of(cls, pool: Pool) -> "Knockout":
        seats = Seat.objects.filter(pool=pool).with_names()
        matches = Match.objects.filter(pool=pool).in_bulk()
        games: dict[tuple[str, Sides], dict[int, Game]] = defaultdict(dict)
        for game in Game.with_retired.filter(match__pool=pool).select_related("result"):
            games[matches[game.match_id].key, (game.side_a_id, game.side_b_id)][game.number] = game
        return cls(pool, list(seats), {match.key: match for match in matches.values()}, dict(games))

    @property
    def seeds(self) -> list[int]:
        return [seat.entrant_id for seat in self.seats]

    def meetings(self, *, overrule: bool = False) -> list[MatchState]:
        state = KnockoutState(
            self.seeds,
            {
                key: {
                    number: result.winner_id for number, game in games.items() if (result := result_of(game))
                }
                for key, games in self.games.items()
            },
            {key: (match.side_a_id, match.side_b_id) for key, match in self.matches.items()},
            {seat.entrant_id for seat in self.seats if seat.left},
        )
        return play_out(bracket(len(self.seats), plan_of(self.pool.stage)), state, overrule=overrule)

    def scheduled(self, key: str) -> list[Pairing]:
        match = self.matches.get(key)
        games = self.games.get((key, (match.side_a_id, match.side_b_id)), {}) if match else {}
        return [_pairing(games[number]) for number in sorted(games) if not games[number].retired]

    def games_of(self, meeting: MatchState) -> list[Game]:
        games = self.games.get((meeting.slot.key, meeting.sides), {})
        return [games[number] for number in sorted(games) if number <= meeting.games]


def knockouts_of(stage: Stage) -> list[Knockout]:
    return [Knockout.of(pool) for pool in drawn_pools(stage)]


def follow_result(game: Game, change: Change, before: Score | None, after: Score | None, **rest: Any) -> None:
    """Receives `result_changed`, so that a result and what follows from it are committed together."""
    if game.match is None or game.retired or (before and after and before.winner == after.winner):
        return
    if after is None and _is_held(game.match):
        raise Refusal(
            _("A later match has begun. Correct this result instead, or first clear that match’s scores.")
        )
    update_bracket(game.pool, change)


def _is_held(match: Match) -> bool:
    return any(each.held for each in Knockout.of(match.pool).meetings() if each.slot.key == match.key)


def update_bracket(pool: Pool, change: Change, *, overrule: bool = False) -> None:
    """Fill a bracket from its results, and give a table to each match that can be played.

    Call it too after someone leaves or a table closes. A match that has begun keeps its sides unless
    `overrule` is given.
    """
    knockout = Knockout.of(pool)
    meetings = knockout.meetings(overrule=overrule)
    while seat := _put_through_from_home(knockout, meetings):
        seat.left = True
        seat.save(update_fields=["left"])
        meetings = knockout.meetings(overrule=overrule)
    places = _places(knockout, meetings)
    names: dict[int | None, str] = {seat.entrant_id: str(seat.entrant) for seat in knockout.seats}
    news = []
    for meeting in meetings:
        scheduled = knockout.scheduled(meeting.slot.key)
        match, changed = _store_match(knockout, meeting)
        pairings = _pairings(knockout, meeting, places.get(meeting.slot.key))
        if pairings != scheduled:
            set_schedule(pool, pairings, match=match)
            _store_spare_games(knockout, meeting, match)
        if changed and any(meeting.sides):
            news.append(_news(meeting, names))
    if news:
        change.record("bracket.updated", f"{pool.stage} {pool}. {' '.join(news)}", event=pool.stage.event)


def _put_through_from_home(knockout: Knockout, meetings: list[MatchState]) -> Seat | None:
    """Someone who went home with nothing more to play, and whom a correction now gives another match."""
    arriving: set[int | None] = set()
    for meeting in (each for each in meetings if each.winner is None):
        match = knockout.matches.get(meeting.slot.key)
        arriving |= set(meeting.sides) - ({match.side_a_id, match.side_b_id} if match else set())
    seats = (seat for seat in knockout.seats if seat.entrant_id in arriving and not seat.left)
    return next((seat for seat in seats if seat.entrant.status != Entrant.Status.CONFIRMED), None)


def _store_match(knockout: Knockout, meeting: MatchState) -> tuple[Match, bool]:
    slot = meeting.slot
    match = knockout.matches.get(slot.key) or Match(pool=knockout.pool, key=slot.key)
    stored = match.page, match.best_of, match.side_a_id, match.side_b_id, match.winner_id
    wanted = slot.page, slot.rule.best_of, *meeting.sides, meeting.winner
    if stored != wanted:
        match.page, match.best_of, match.side_a_id, match.side_b_id, match.winner_id = wanted
        match.save()
    return match, stored != wanted


def _store_spare_games(knockout: Knockout, meeting: MatchState, match: Match) -> None:
    """Games that may not be needed wait as retired ones, so that a pad with no network has their ids."""
    if meeting.games and meeting.winner is None:
        stored, (first, second) = knockout.games.get((match.key, meeting.sides), {}), meeting.sides
        Game.with_retired.bulk_create(
            Game(pool=match.pool, match=match, number=number, side_a_id=first, side_b_id=second, retired=True)
            for number in range(meeting.games + 1, match.best_of + 1)
            if number not in stored
        )


def _news(meeting: MatchState, names: dict[int | None, str]) -> str:
    first, second = (names.get(side, "?") for side in meeting.sides)
    text = _("%(match)s: %(winner)s won.") if meeting.winner else _("%(match)s: %(first)s v %(second)s.")
    winner = names.get(meeting.winner)
    return text % {"match": meeting.slot.name, "first": first, "second": second, "winner": winner}


def _pairing(game: Game) -> Pairing:
    return Pairing(
        game.number, game.side_a_id, game.side_b_id, game.table, game.wave, game.first_shot, game.race_to
    )


def _pairings(knockout: Knockout, meeting: MatchState, place: tuple[int, int] | None) -> list[Pairing]:
    """A game that has been played stays as it was."""
    known = {game.number: game for game in knockout.games_of(meeting)}
    pairings = []
    for number in range(1, meeting.games + 1):
        game = known.get(number)
        pairing = _pairing(game) if game else Pairing(number, *meeting.sides)
        if not (game and final_result(game)):
            table, wave = place or (pairing.table, pairing.wave)
            pairing = replace(pairing, table=table, wave=wave, race_to=meeting.slot.rule.race_to)
        pairings.append(pairing)
    return pairings


def _places(knockout: Knockout, meetings: list[MatchState]) -> dict[str, tuple[int, int]]:
    """A table and a wave for each match in play. One that has a usable table keeps it."""
    pool = knockout.pool
    open_tables = Event.objects.get(pk=pool.stage.event_id).tables
    own = [table for table in pool.tables if table in open_tables] or open_tables
    fixed = {seat.entrant_id: seat.entrant.fixed_table for seat in knockout.seats}
    elsewhere = Game.objects.filter(pool__stage=pool.stage).exclude(pool=pool).exclude(result__finished=True)
    held = list(elsewhere.order_by("wave").values_list("table", "wave"))
    last_wave: dict[int | None, int] = defaultdict(int, held)

    places: dict[str, tuple[int, int]] = {}
    unplaced: list[tuple[str, list[int]]] = []
    # Latest first: a match that is opened again gives way to one that has taken its table since.
    for meeting in (each for each in reversed(meetings) if each.games and each.winner is None):
        needed = [table for side in meeting.sides if side and (table := fixed[side]) and table in open_tables]
        games = [game for game in knockout.games_of(meeting) if not game.retired]
        table, wave = (games[-1].table, games[-1].wave) if games else (None, 1)
        if table and table in (needed or open_tables) and (table, wave) not in [*held, *places.values()]:
            places[meeting.slot.key] = table, wave
            last_wave[table] = max(last_wave[table], wave)
        else:
            unplaced.insert(0, (meeting.slot.key, needed))
    for key, needed in sorted(unplaced, key=lambda each: not each[1]):
        table = min(needed or own, key=last_wave.__getitem__)
        last_wave[table] += 1
        places[key] = table, last_wave[table]
    return places


def choose_hammer(game: Game, hammer: Side, actor: Actor) -> None:
    """Record which side has the first round's hammer, as the higher seed chose. The other shoots first."""
    event = game.pool.stage.event
    with changing(event.tournament, actor) as change:
        game.first_shot = Side.B if hammer == Side.A else Side.A
        waiting = Game.objects.filter(pk=game.pk, match__isnull=False).exclude(result__finished=True)
        if not waiting.update(first_shot=game.first_shot):
            raise Refusal(_("The hammer is chosen only for a knockout game that is still to be played."))
        text = _("%(match)s, game %(number)d: %(name)s has the first hammer") % {
            "match": game.match,
            "number": game.number,
            "name": game.side_a if hammer == Side.A else game.side_b,
        }
        change.record("hammer.chosen", text, event=event, entrants=game.entrant_ids)
