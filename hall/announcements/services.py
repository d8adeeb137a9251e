"""What the organiser tells the hall, and keeps from it."""

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.models import Event, Tournament
from tournaments.services.transactions import Actor, changing
from tournaments.services.validation import validate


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
        if text:
            change.record("announcement.posted", _("Announced: %(text)s") % {"text": text})
        else:
            change.record("announcement.removed", _("Took the announcement down"))


def hold_standings(event: Event, actor: Actor, *, held: bool) -> None:
    with changing(event.tournament, actor) as change:
        if Event.objects.filter(pk=event.pk).exclude(standings_held=held).update(standings_held=held):
            text = _("Held the standings back") if held else _("Showed the standings again")
            change.record("standings.held" if held else "standings.released", text, event=event)
        event.standings_held = held
