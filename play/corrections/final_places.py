"""What a correction does to placings that have been declared final."""

from django.utils.translation import gettext as _

from play.corrections.consequences import Consequence, Option
from play.placings.results import event_results
from tournaments.digests import fingerprint_of
from tournaments.models import Entrant, Event

_MOST_NAMED = 4


def final_places(event: Event) -> dict[Entrant, int]:
    """Empty unless the event is finished."""
    if not event.stages.filter(declared_final=True).exists():
        return {}
    results = event_results(event)
    return {each.entrant: each.place for each in results.placings} if results.final else {}


def on_placings(event: Event, before: dict[Entrant, int]) -> Consequence | None:
    if (after := final_places(event)) == before:
        return None
    moves = [
        _("%(name)s goes from place %(was)d to %(now)d.")
        % {"name": entrant, "was": before[entrant], "now": place}
        for entrant, place in after.items()
        if before.get(entrant, place) != place
    ]
    if after:
        summary = _("This would change the final placings, and any season table that counts them.")
        label, effects = _("Save and change the placings"), [_("The public results change at once.")]
    else:
        summary = _(
            "The placings would no longer be final, and would leave any season table that counts them."
        )
        label, effects = _("Save all the same"), [_("They are final again once every result is in.")]
    fingerprint = fingerprint_of([(entrant.number, place) for entrant, place in after.items()])
    option = Option(f"placings-{fingerprint}", label, effects)
    return Consequence(
        event.stages.latest("position"), fingerprint, " ".join([summary, *moves[:_MOST_NAMED]]), [], option
    )
