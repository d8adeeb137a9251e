"""Names as they are typed into a form's boxes."""

from django.utils.translation import gettext as _

from tournaments.errors import Refusal
from tournaments.names import fold
from tournaments.partners import means_no_partner, split_partners


def typed_team(name: str, partner: str) -> tuple[str, str]:
    """A whole team may be in the first box, and “TBD” in the second."""
    if not means_no_partner(partner):
        return name, partner
    match split_partners(name):
        case [one]:
            return one, ""
        case [one, other]:
            return one, other
    return name, ""


def check_one_person(name: str, field: str = "name") -> None:
    if len(split_partners(name)) > 1:
        message = _("“%(name)s” looks like two people. Give each name by itself.")
        raise Refusal(message % {"name": name}, field=field)


def check_two_people(name: str, partner: str, field: str = "partner") -> None:
    if partner and fold(partner) == fold(name):
        message = _(
            "%(name)s cannot be their own partner. If they are two people, add an initial or “Junior”."
        )
        raise Refusal(message % {"name": name}, field=field)
