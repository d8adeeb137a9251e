"""Writing a played event's stages, games and scores. The cards stand as written, possible or not."""

from collections.abc import Mapping, Sequence

from exchange.cards.events import PlayedStage, names_in
from play.day.recorded import record_played_stage
from scoring.cards import CardGame, CardPool
from scoring.cards.rows import Name
from scoring.models import Dispute, Report, Result
from seeding.formats.engine.formats import Fill, Intake, Take
from seeding.pairing.draws import DrawnPool, Pairing, Place
from tournaments.models import Entrant, Event, Game, Side, Stage
from tournaments.services.transactions import Actor

_HIGHEST_TABLE = 999


def table_of(game: CardGame) -> int | None:
    is_number = game.board.isascii() and game.board.isdecimal() and len(game.board) < 5
    return int(game.board) if is_number and 0 < int(game.board) <= _HIGHEST_TABLE else None


def store_stage(
    event: Event,
    position: int,
    played: PlayedStage,
    entrants: Mapping[Name, Entrant],
    tiebreaks: Sequence[str],
    actor: Actor,
) -> None:
    intake = Intake(Take.OVERALL, len(names_in(*played.pools))) if position > 1 else Intake()
    stage = Stage.objects.create(
        event=event,
        position=position,
        name=played.name[:60] or f"Stage {position}",
        kind=Stage.Kind.POOLS,
        rounds=played.rounds,
        # The best of three goes to whoever won more games.
        tiebreaks=["wins", *tiebreaks] if played.is_of_matches else list(tiebreaks),
        plan={
            "pools": len(played.pools),
            "fill": Fill.BLOCKS if played.ranked else Fill.SNAKE,
            "intake": vars(intake),
        },
    )
    pools = [_as_drawn(cards, entrants) for cards in played.pools]
    for cards, games in zip(played.pools, record_played_stage(stage, pools), strict=True):
        _store_scores(cards, games, actor)


def _as_drawn(cards: CardPool, entrants: Mapping[Name, Entrant]) -> DrawnPool:
    tables = sorted(set(filter(None, map(table_of, cards.games))))
    members = sorted((entrants[name] for name in names_in(cards)), key=lambda each: each.number)
    places = tuple(Place(each.pk) for each in members)
    return DrawnPool(cards.name[:40] or "A", tuple(tables), places, tuple(_pairings(cards, entrants)))


def _pairings(cards: CardPool, entrants: Mapping[Name, Entrant]) -> list[Pairing]:
    """A game whose number is taken by another of the same side goes after the last."""
    pairings, taken = [], set[tuple[int, int, int]]()
    last = max(game.number for game in cards.games)
    for game in cards.games:
        number, (side_a, side_b) = game.number, (entrants[Name.of(name)].pk for name in game.names)
        if taken & {(number, 0, side_a), (number, 1, side_b)}:
            number = last = last + 1
        taken |= {(number, 0, side_a), (number, 1, side_b)}
        first_shot = "" if game.first_shot is None else Side.values[game.first_shot]
        pairings.append(Pairing(number, (side_a,), (side_b,), table_of(game), first_shot=first_shot))
    return pairings


def _store_scores(cards: CardPool, games: Sequence[Game], actor: Actor) -> None:
    reports, counting, disputes = [], [], []
    for game, played in zip(games, cards.games, strict=True):
        agreed = played.score
        for index, score in enumerate([agreed] if agreed else played.accounts, 1):
            report = Report(
                game=game,
                key=f"card-{index}",
                outcome=Report.Outcome.ACCEPTED if agreed else Report.Outcome.DISPUTED,
                data=score.as_json(),
                actor=actor.name[:200],
                user=actor.user,
            )
            reports.append(report)
            if agreed:
                counting.append((report, score))
            else:
                disputes.append(Dispute(game=game, report=report))
    Report.objects.bulk_create(reports, batch_size=500)
    results = [Result.of(report.game, report.pk, score, score.points) for report, score in counting]
    Result.objects.bulk_create(results, batch_size=500)
    Dispute.objects.bulk_create(disputes, batch_size=500)
