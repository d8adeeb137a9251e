"""Inviting people, and setting their rights."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.edits import EditForm
from tournaments.mail.outbox import can_send
from tournaments.models import Role

#: The choices on the page, each with the role and the right to correct that it stands for.
LEVELS = {
    "enter": (Role.Kind.SCOREKEEPER, False),
    "correct": (Role.Kind.SCOREKEEPER, True),
    "organise": (Role.Kind.ORGANISER, True),
}


def level_of(role: Role) -> str:
    if role.kind == Role.Kind.ORGANISER:
        return "organise"
    return "correct" if role.may_correct else "enter"


class RoleForm(forms.Form):
    level = forms.ChoiceField(
        label=_("Role"),
        choices=[
            ("enter", _("Scorekeeper")),
            ("correct", _("Scorekeeper who may correct")),
            ("organise", _("Organiser")),
        ],
        help_text=_(
            "A scorekeeper enters results. An organiser runs the tournament, and sees contact details."
        ),
    )


class RoleChangeForm(EditForm, RoleForm):
    pass


class InvitationForm(forms.Form):
    name = forms.CharField(label=_("Their name"), max_length=150)
    email = forms.EmailField(
        label=_("Their email"),
        max_length=254,
        required=False,
        help_text=_("If you want the link sent there."),
    )

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        if not can_send():
            del self.fields["email"]


class StaffInvitationForm(RoleForm, InvitationForm):
    pass
