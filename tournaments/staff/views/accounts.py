"""Getting into an account, and looking after one's own."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, LogoutView, PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from tournaments import access
from tournaments.forms.rendering import refusals_as_messages, refusals_on
from tournaments.models import Invitation
from tournaments.staff.forms.accounts import NewAccountForm, ProfileForm, SignInForm, word_plainly
from tournaments.staff.services.accounts import installation_owner, user_of_sign_in_link
from tournaments.staff.services.invitations import accept_invitation, find_invitation

BACKEND = "django.contrib.auth.backends.ModelBackend"


class _Recovery(PasswordResetConfirmView):
    template_name = "tournaments/accounts/recover.html"
    post_reset_login = True
    post_reset_login_backend = BACKEND
    success_url = "/"

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        word_plainly(form, "new_password1", "new_password2")
        return form


sign_in = access.anyone(
    LoginView.as_view(
        template_name="tournaments/accounts/sign_in.html",
        form_class=SignInForm,
        redirect_authenticated_user=True,
        extra_context={"owner": installation_owner},
    )
)
sign_out = access.anyone(LogoutView.as_view())
recover = access.anyone(_Recovery.as_view())


@access.anyone
@require_GET
@never_cache
def sign_in_by_link(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    if user := user_of_sign_in_link(user_id, token):
        login(request, user, BACKEND)
    elif request.user.pk != user_id:
        return _spent_link(request)
    return redirect(settings.LOGIN_REDIRECT_URL)


@access.anyone
@never_cache
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    found = find_invitation(token)
    if found is None:
        return _spent_link(request)
    if isinstance(request.user, User) and not found.makes_owner:
        if request.method == "POST" and found.tournament:
            with refusals_as_messages(request):
                accept_invitation(found, request.user)
            return _welcome(found)
        return render(request, "tournaments/accounts/invitation.html", {"invitation": found})

    form = NewAccountForm(request.POST or None, initial={"first_name": found.name})
    if form.is_valid():
        with refusals_on(form):
            user = form.save(commit=False)
            accept_invitation(found, user)
            login(request, user, BACKEND)
            return _welcome(found)
    return render(request, "tournaments/accounts/invitation.html", {"invitation": found, "form": form})


@access.signed_in
def account(request: HttpRequest) -> HttpResponse:
    # A copy, so that a refused name does not show in the page's header.
    user = User.objects.get(pk=access.user_of(request).pk)
    password_form = PasswordChangeForm if user.has_usable_password() else SetPasswordForm
    profile = ProfileForm(request.POST if "username" in request.POST else None, instance=user)
    password = password_form(user, request.POST if "new_password1" in request.POST else None)
    word_plainly(password, "new_password1", "new_password2")
    if profile.is_valid():
        profile.save()
        messages.success(request, _("Your details are saved."))
        return redirect("tournaments:account")
    if password.is_valid():
        update_session_auth_hash(request, password.save())
        messages.success(request, _("Your password is changed, and your other devices are signed out."))
        return redirect("tournaments:account")
    return render(request, "tournaments/accounts/account.html", {"profile": profile, "password": password})


def _welcome(accepted: Invitation) -> HttpResponse:
    if accepted.tournament_id:
        return redirect("hall:tournament", accepted.tournament_id)
    return redirect(settings.LOGIN_REDIRECT_URL)


def _spent_link(request: HttpRequest) -> HttpResponse:
    return render(request, "tournaments/accounts/spent_link.html", status=404)
