"""What the organiser tells the hall, and keeps from it."""

from django.utils import timezone

from tournaments.messages import MessageType
from tournaments.models import Event, Tournament
from tournaments.services.transactions import Actor, changing
from tournaments.services.validation import validate

ANNOUNCED = MessageType("announcement.posted", "Announced: %(text)s")
TAKEN_DOWN = MessageType("announcement.removed", "Took the announcement down")
HELD = MessageType("standings.held", "Held the standings back")
RELEASED = MessageType("standings.released", "Showed the standings again")


def announce(tournament: Tournament, actor: Actor, text: str) -> None:
    """Show `text` on every public page, in place of any earlier announcement. No text takes it down."""
    with changing(tournament, actor) as change:
        tournament.refresh_from_db()
        text = " ".join(text.split())
        if not text and not tournament.announcement:
            return
        tournament.announcement, tournament.announced_at = text, timezone.now() if text else None
        validate(tournament)
        tournament.save(update_fields=["announcement", "announced_at"])
        change.record(ANNOUNCED(text=text) if text else TAKEN_DOWN())


def hold_standings(event: Event, actor: Actor, *, held: bool) -> None:
    with changing(event.tournament, actor) as change:
        if Event.objects.filter(pk=event.pk).exclude(standings_held=held).update(standings_held=held):
            change.record(HELD() if held else RELEASED(), event=event)
        event.standings_held = held
