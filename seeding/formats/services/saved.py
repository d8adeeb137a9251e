"""Keeping an edited format for other events."""

from django.utils.translation import gettext as _

from seeding.formats.engine.checks import check_format
from seeding.formats.engine.formats import Format
from seeding.formats.services.stages import refusing_unplayable
from seeding.models import SavedFormat
from tournaments.errors import Refusal
from tournaments.models import Organisation
from tournaments.names import tidy


def save_format(organisation: Organisation, name: str, format: Format) -> SavedFormat:
    """It takes the place of any with the same name."""
    if not tidy(name):
        raise Refusal(_("Give the format a name to keep it under."), field="keep_as")
    with refusing_unplayable():
        check_format(format)
    stages = [plan.to_json() for plan in format]
    return organisation.saved_formats.update_or_create(name=tidy(name), defaults={"stages": stages})[0]
