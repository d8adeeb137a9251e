"""A tournament's staff, and the owner's list of every account."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import resolve
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tournaments import access
from tournaments.addresses import shareable, shared_origin
from tournaments.forms.rendering import refusals_as_messages
from tournaments.mail.letters import send_invitation
from tournaments.models import Invitation, Tournament
from tournaments.staff.forms.roles import (
    LEVELS,
    InvitationForm,
    RoleChangeForm,
    StaffInvitationForm,
    level_of,
)
from tournaments.staff.services import invitations
from tournaments.staff.services.accounts import recovery_path, switch_account
from tournaments.staff.services.roles import change_role, remove_role


@access.organiser
@never_cache
def staff(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form, link = StaffInvitationForm(request.POST or None), None
    if form.is_valid():
        name = form.cleaned_data["name"]
        role, may_correct = LEVELS[form.cleaned_data["level"]]
        path = invitations.invite_staff(
            tournament, access.actor_of(request), name=name, role=role, may_correct=may_correct
        )
        _send(request, form, path)
        form, link = StaffInvitationForm(), _link(request, path, _("Invitation for %s") % name)
    context = {
        "form": form,
        "link": link,
        "roles": [(role, level_of(role)) for role in tournament.roles.select_related("user")],
        "invitations": invitations.open_invitations().filter(tournament=tournament),
    }
    return render(request, "tournaments/accounts/staff.html", context)


@access.organiser
@require_POST
def role(request: HttpRequest, tournament: Tournament, role_id: int) -> HttpResponse:
    found = get_object_or_404(tournament.roles, pk=role_id)
    form = RoleChangeForm(request.POST, initial={"level": level_of(found)})
    with refusals_as_messages(request):
        if "remove" in request.POST:
            remove_role(found, access.actor_of(request))
            messages.success(request, _("%s is no longer on the staff.") % found.user)
        elif form.is_valid():
            kind, may_correct = LEVELS[form.cleaned_data["level"]]
            change_role(found, access.actor_of(request), kind=kind, may_correct=may_correct)
            messages.success(request, _("The role of %s is saved.") % found.user)
    if access.rights_of(request.user, tournament).organise:
        return redirect("tournaments:staff", tournament.pk)
    return redirect("hall:home")


@access.organiser
@require_POST
def withdraw_staff_invitation(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    _withdraw(request, get_object_or_404(tournament.invitations, pk=number))
    return redirect("tournaments:staff", tournament.pk)


@access.owner
@never_cache
def accounts(request: HttpRequest) -> HttpResponse:
    form, link = InvitationForm(request.POST or None), None
    if form.is_valid():
        name = form.cleaned_data["name"]
        path = invitations.invite_organiser(access.actor_of(request), name=name)
        _send(request, form, path)
        form, link = InvitationForm(), _link(request, path, _("Invitation for %s") % name)
    return _accounts_page(request, form, link)


@access.owner
@require_POST
@never_cache
def change_account(request: HttpRequest, user_id: int) -> HttpResponse:
    user = get_object_or_404(User, pk=user_id)
    with refusals_as_messages(request):
        if "switch" not in request.POST:
            link = _link(request, recovery_path(user), _("New password for %s") % user)
            return _accounts_page(request, InvitationForm(), link)
        switch_account(user, on=request.POST["switch"] == "on")
    return redirect("tournaments:accounts")


@access.owner
@require_POST
def withdraw_invitation(request: HttpRequest, number: int) -> HttpResponse:
    _withdraw(request, get_object_or_404(Invitation, pk=number))
    return redirect("tournaments:accounts")


def _accounts_page(request: HttpRequest, form: InvitationForm, link: dict[str, Any] | None) -> HttpResponse:
    context = {
        "form": form,
        "link": link,
        "accounts": User.objects.order_by("username"),
        "invitations": invitations.open_invitations().filter(tournament=None, makes_owner=False),
    }
    return render(request, "tournaments/accounts/accounts.html", context)


def _send(request: HttpRequest, form: InvitationForm, path: str) -> None:
    to, made = form.cleaned_data.get("email"), invitations.find_invitation(resolve(path).kwargs["token"])
    if to and made:
        send_invitation(made, access.actor_of(request), to=to, link=shareable(request, path))
        messages.success(request, _("The link is on its way to %s.") % to)


def _withdraw(request: HttpRequest, invitation: Invitation) -> None:
    invitations.withdraw_invitation(invitation, access.actor_of(request))
    messages.success(request, _("The link for %s no longer works.") % invitation.name)


def _link(request: HttpRequest, path: str, title: str) -> dict[str, Any]:
    return {"title": title, "address": shareable(request, path), "reachable": bool(shared_origin(request))}
