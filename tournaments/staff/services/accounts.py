"""The installation's owner, and the ways into an account without its password."""

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator, default_token_generator
from django.db import transaction
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from tournaments.errors import Refusal
from tournaments.models import Invitation


class _SignInTokens(PasswordResetTokenGenerator):
    """Like a token for a new password, it stops working once its account has signed in."""

    key_salt = "twenties.sign_in"


_sign_in_tokens = _SignInTokens()


def installation_owner() -> User | None:
    return User.objects.filter(is_superuser=True).order_by("pk").first()


def no_owner_yet() -> Refusal:
    message = _("There is no account yet. Run “%(command)s serve”, and open the link that it prints.")
    return Refusal(message % {"command": settings.COMMAND})


def owner_for_demo() -> User:
    """The owner. If there is none yet, one is made that has no password and signs in by link."""
    return installation_owner() or User.objects.create_superuser("organiser", first_name=_("Organiser"))


def sign_in_path(user: User) -> str:
    return reverse("tournaments:sign_in_by_link", args=[user.pk, _sign_in_tokens.make_token(user)])


def user_of_sign_in_link(user_id: int, token: str) -> User | None:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    return user if _sign_in_tokens.check_token(user, token) else None


def recovery_path(user: User) -> str:
    """Where `user` can choose a new password, once and within a day."""
    if not user.is_active:
        raise Refusal(_("The account “%s” is switched off.") % user.username)
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("tournaments:recover", args=[uid, default_token_generator.make_token(user)])


def switch_account(user: User, *, on: bool) -> None:
    """An account that is off cannot sign in, and its invitations lapse. Its tournaments stay."""
    if user.is_superuser:
        raise Refusal(_("The owner’s account cannot be switched off."))
    with transaction.atomic():
        user.is_active = on
        user.save(update_fields=["is_active"])
        if not on:
            Invitation.objects.filter(invited_by=user).delete()
