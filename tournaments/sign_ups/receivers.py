from typing import Any

from django.dispatch import receiver

from tournaments.models import Applicant, Player
from tournaments.signals import merging


@receiver(merging)
def close_record_to_sign_ups(kept: Player, duplicate: Player, **details: Any) -> None:
    """Whichever record stays, it now holds what a private link must not show or change."""
    Applicant.objects.filter(player__in=[kept, duplicate]).update(merged=True)
