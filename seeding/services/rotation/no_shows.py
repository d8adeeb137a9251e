"""Reseating a published rotation round those who did not come, or came after all."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.forms.models import model_to_dict
from django.utils.translation import gettext as _

from seeding.engine.contenders import Contender, Note
from seeding.engine.repair import Repair, repair
from seeding.engine.rotation import FirstSeat, tables_for
from seeding.models import SeatRepair
from seeding.services.ratings.strength import event_strengths
from seeding.services.rotation.attendance import mark_present, set_attendance
from seeding.services.rotation.seat_plans import SeatPlan, kept_apart, schedule_rotation, seat_name
from seeding.services.rotation.seating import entries_since_draw, require_reseatable
from seeding.services.rotation.set_aside import scores_set_aside
from seeding.services.schedules.in_play import last_game_begun
from tournaments.digests import fingerprint_of
from tournaments.errors import Refusal
from tournaments.models import Entrant, Game, Seat, Stage
from tournaments.services.changes import Actor, announce_big_change, changing


@dataclass(frozen=True)
class HallMove:
    """In the hall's table numbers. Someone who had no seat comes from no table."""

    entrant: Entrant
    from_table: int | None
    from_moves: str
    table: int
    moves: str


@dataclass(frozen=True)
class RepairPlan:
    """What applying the present marks would do."""

    seats: SeatPlan
    absent: list[Entrant]
    arrivals: list[Entrant]
    tables: list[int]
    closed_tables: list[int]
    repair: Repair
    #: To be read aloud. Moves already made on the floor are left out.
    moves: list[HallMove]
    #: Scores whose games would no longer be in the schedule. They are kept, and an undo brings them back.
    scores_set_aside: int

    @property
    def is_needed(self) -> bool:
        return bool(self.absent or self.arrivals)

    @property
    def notes(self) -> tuple[Note, ...]:
        return self.repair.notes

    @property
    def left_empty(self) -> list[tuple[int, str]]:
        """The table and direction of each seat that nobody would have."""
        places = [place for place in self.repair.rotation.places if place not in self.repair.seating]
        return [(self.tables[place.table - 1], place.moves) for place in places]

    @property
    def fingerprint(self) -> str:
        """Tells whether the plan that is applied is the one that was read out."""
        return fingerprint_of((self.tables, self.repair.seating))


def _published(stage: Stage) -> SeatPlan:
    plan = SeatPlan.of(stage)
    if not stage.is_public:
        raise Refusal(_("The seats are not published yet. Draw them again instead."))
    require_reseatable(stage)
    return plan


def last_game_scored(stage: Stage) -> int:
    return last_game_begun(Game.objects.filter(pool__stage=stage))


def _vacates(seat: Seat) -> bool:
    # Leaving before the first game is the same as not coming.
    return seat.last_game == 0 if seat.left else seat.entrant.attendance == Entrant.Attendance.ABSENT


def _tables(plan: SeatPlan, needed: int) -> list[int]:
    tables: list[int] = plan.pool.tables
    spare = [table for table in plan.stage.event.tables if table not in tables]
    if needed > len(tables) + len(spare):
        raise Refusal(_("There is no table for everyone. Widen the event’s range of tables in its settings."))
    return (tables + spare)[:needed]


def _newcomers(plan: SeatPlan, arrivals: list[Entrant]) -> list[Contender]:
    """An arrival is rated as the draw rated them, if it knew them."""
    drawn = {each["number"]: each["rating"] for each in plan.draw.field}
    strengths = event_strengths(plan.stage.event) if arrivals else {}
    return [
        Contender(
            each.pk,
            str(each),
            rating=drawn.get(each.number, strengths[each.pk].rating),
            apart=kept_apart(each, plan.draw),
        )
        for each in arrivals
    ]


def _floor_places(
    plan: SeatPlan, floor: Mapping[int, tuple[int, str]], present: set[int]
) -> dict[int, FirstSeat]:
    places = {}
    for entrant_id, (table, moves) in floor.items():
        if entrant_id not in present:
            raise Refusal(_("Only someone who is present can have moved."))
        if table not in plan.pool.tables or moves not in Seat.Moves.values:
            raise Refusal(_("There is no such seat at table %(table)s.") % {"table": table})
        places[entrant_id] = plan.place_of(Seat(table=table, moves=moves))
    return places


def plan_repair(
    stage: Stage, *, floor: Mapping[int, tuple[int, str]] | None = None, close_tables: bool = True
) -> RepairPlan:
    """`floor` holds the moves already made: a table and a direction, by entrant's id.

    Without `close_tables` nobody else moves, and whoever meets an empty seat has a bye.
    """
    plan = _published(stage)
    absent = [seat.entrant for seat in plan.seats if _vacates(seat)]
    staying = [seat for seat in plan.seats if not _vacates(seat)]
    # During play an arrival takes an empty seat instead, which changes nobody's earlier games.
    arrivals = [] if last_game_scored(stage) else entries_since_draw(plan)[0]
    people = {each.pk: each for each in [*(seat.entrant for seat in staying), *arrivals]}
    contenders = [*map(plan.contender, staying), *_newcomers(plan, arrivals)]
    fixed = _floor_places(plan, floor or {}, set(people))

    shortened = plan.rotation.games == plan.rotation.tables
    rotation = replace(plan.rotation, games=plan.draw.games) if shortened else plan.rotation
    count = max(tables_for(len(people)), 0 if close_tables else rotation.tables)
    tables = _tables(plan, count)
    repaired = repair(
        rotation,
        plan.seating,
        contenders,
        (),
        fixed=fixed,
        tables=count,
        method=plan.draw.method,
        pattern=plan.draw.pattern,
    )
    moves = [
        HallMove(
            people[move.key],
            plan.pool.tables[move.origin.table - 1] if move.origin else None,
            move.origin.moves if move.origin else "",
            tables[move.destination.table - 1],
            move.destination.moves,
        )
        for move in repaired.moves
    ]
    set_aside = scores_set_aside(stage, repaired.rotation, repaired.seating)
    closed = plan.pool.tables[count:]
    return RepairPlan(plan, absent, arrivals, tables, closed, repaired, moves, set_aside)


def _remember(plan: SeatPlan, absent: list[Entrant]) -> None:
    SeatRepair.objects.create(
        stage=plan.stage,
        absent=[each.number for each in absent],
        tables_before=plan.pool.tables,
        games_before=plan.full_length,
        seats_before=[
            {**model_to_dict(seat, exclude=["id", "pool", "entrant"]), "number": seat.entrant.number}
            for seat in plan.seats
        ],
    )


def _reseat(plan: SeatPlan, seats: list[Seat], tables: list[int], games: int) -> None:
    plan.pool.seats.all().delete()
    Seat.objects.bulk_create(seats)
    plan.pool.tables = tables
    plan.pool.save(update_fields=["tables"])
    length = "games_intended" if plan.stage.finished_early else "games"
    Stage.objects.filter(pk=plan.stage.pk).update(**{length: games})
    schedule_rotation(plan.stage)


def _new_seat(plan: SeatPlan, entrant: Entrant) -> Seat:
    (newcomer,) = _newcomers(plan, [entrant])
    return Seat(pool=plan.pool, entrant=entrant, position=entrant.number, rating=newcomer.rating)


def repair_seats(
    stage: Stage,
    actor: Actor,
    *,
    floor: Mapping[int, tuple[int, str]] | None = None,
    close_tables: bool = True,
    fingerprint: str | None = None,
) -> RepairPlan:
    """Apply `plan_repair` in one step. Given the `fingerprint` of a plan, apply that plan or nothing."""
    announce_big_change(_("Before reseating %(event)s") % {"event": stage.event})
    with changing(stage.event.tournament, actor) as change:
        planned = plan_repair(stage, floor=floor, close_tables=close_tables)
        if not (planned.is_needed or floor):
            raise Refusal(_("Nobody is marked as a no-show, so there is nothing to change."))
        if fingerprint not in (None, planned.fingerprint):
            raise Refusal(
                _("Someone changed the marks meanwhile. Check the moves again before you apply them.")
            )
        plan = planned.seats
        _remember(plan, planned.absent)
        seats = {
            seat.entrant_id: seat
            for seat in [*plan.seats, *(_new_seat(plan, each) for each in planned.arrivals)]
        }
        for place, entrant_id in planned.repair.seating.items():
            seat, table = seats[entrant_id], planned.tables[place.table - 1]
            if seat.table and (seat.table, seat.moves) != (table, place.moves):
                seat.moved_from_table, seat.moved_from_moves = seat.table, seat.moves
            seat.table, seat.moves = table, place.moves
        kept = [seats[entrant_id] for entrant_id in planned.repair.seating.values()]
        _reseat(plan, kept, planned.tables, planned.repair.rotation.games)
        text = _("Reseated for no-shows: %(absent)d absent, %(moves)d moved, %(tables)d tables in use")
        counts = {
            "absent": len(planned.absent),
            "moves": len(planned.moves) + len(floor or {}),
            "tables": len(planned.tables),
        }
        change.record("seats.repaired", text % counts, event=stage.event)
    return planned


def empty_seats(plan: SeatPlan) -> list[tuple[int, str]]:
    places = [place for place in plan.rotation.places if place not in plan.seating]
    return [(plan.pool.tables[place.table - 1], place.moves) for place in places]


def take_empty_seat(
    stage: Stage, entrant: Entrant, seat_at: tuple[int, str], from_game: int, actor: Actor
) -> None:
    """Seat a latecomer during play. The games that they missed count as played for 0."""
    with changing(stage.event.tournament, actor) as change:
        plan = _published(stage)
        if any(seat.entrant_id == entrant.pk for seat in plan.seats):
            raise Refusal(_("%(name)s already has a seat.") % {"name": entrant})
        if seat_at not in empty_seats(plan):
            raise Refusal(_("That seat is not empty."))
        last = min(plan.rotation.games, stage.games or 0)
        if not 1 <= from_game <= last:
            raise Refusal(_("Choose a game from 1 to %(last)d.") % {"last": last})
        mark_present(stage.event, [entrant.pk], actor)
        _remember(plan, [])
        seat = _new_seat(plan, entrant)
        seat.table, seat.moves = seat_at
        seat.games_missed = from_game - 1
        seat.save()
        schedule_rotation(stage)
        text = _("%(name)s took the empty seat at %(seat)s from game %(game)d")
        details = {"name": entrant, "seat": seat_name(stage.event, *seat_at), "game": from_game}
        change.record("seats.taken", text % details, event=stage.event)


def undo_repair(stage: Stage, actor: Actor) -> None:
    """Put the seats back as they were before the last reseating, with every score that they had."""
    with changing(stage.event.tournament, actor) as change:
        plan = _published(stage)
        if (last := stage.seat_repairs.last()) is None:
            raise Refusal(_("There is no reseating to undo."))
        entrants = {each.number: each for each in stage.event.entrants.all()}
        now = {seat.entrant.number: seat for seat in plan.seats}
        seats = []
        for fields in last.seats_before:
            number = fields.pop("number")
            if number not in entrants:
                continue
            # Whoever has left since stays gone, and whoever has been reinstated stays so.
            if seat := now.pop(number, None):
                fields.update(left=seat.left, last_game=seat.last_game)
            else:
                fields.update(left=entrants[number].status != Entrant.Status.CONFIRMED, last_game=0)
            seats.append(Seat(pool=plan.pool, entrant=entrants[number], **fields))
        # A stand-in was entered only for the seat that they now lose.
        stage.event.entrants.filter(number__in=now, stand_in=True).update(status=Entrant.Status.WITHDRAWN)
        _reseat(plan, seats, last.tables_before, last.games_before)
        returning = [
            each.pk
            for each in entrants.values()
            if each.number in last.absent and each.status == Entrant.Status.CONFIRMED
        ]
        set_attendance(stage.event, returning, Entrant.Attendance.EXPECTED, actor)
        last.delete()
        change.record("seats.restored", _("Undid the last reseating"), event=stage.event)
