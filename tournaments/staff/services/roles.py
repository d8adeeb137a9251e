"""Changing who may do what in a tournament."""

from django.utils.translation import gettext as _

from tournaments.errors import Refusal
from tournaments.models import Role
from tournaments.services.transactions import Actor, changing


def change_role(role: Role, actor: Actor, *, kind: str, may_correct: bool) -> None:
    with changing(role.tournament, actor) as change:
        if kind != Role.Kind.ORGANISER:
            _step_down(role)
        role.kind, role.may_correct = kind, may_correct
        Role.objects.filter(pk=role.pk).update(kind=kind, may_correct=may_correct)
        text = _("Made %(name)s %(role)s.")
        if may_correct and kind == Role.Kind.SCOREKEEPER:
            text = _("Made %(name)s %(role)s, with the right to correct.")
        details = {"name": Actor.of(role.user).name, "role": role.get_kind_display().lower()}
        change.record("staff", text % details, entrants=[])


def remove_role(role: Role, actor: Actor) -> None:
    with changing(role.tournament, actor) as change:
        _step_down(role)
        role.delete()
        change.record("staff", _("Removed %s from the staff.") % Actor.of(role.user).name, entrants=[])


def _step_down(role: Role) -> None:
    organisers = role.tournament.roles.filter(kind=Role.Kind.ORGANISER)
    if list(organisers) == [role]:
        raise Refusal(_("A tournament needs an organiser. Make someone else one first."))
    # Otherwise a link made beforehand would let them back in.
    role.tournament.invitations.filter(invited_by=role.user).delete()
