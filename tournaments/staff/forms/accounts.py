"""Signing in, and setting up one's own account."""

from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm, UsernameField
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from tournaments.forms.edits import EditForm

PASSWORD_ADVICE = _("At least 8 characters. A few unrelated words work well.")


class LowerCaseName(UsernameField):
    """Phones add capitals by themselves, so user names are kept without any."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


class SignInForm(AuthenticationForm):
    username = LowerCaseName(label=_("User name"), widget=forms.TextInput({"autofocus": True}))
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("That user name and password do not match."),
    }


class ProfileForm(EditForm, forms.ModelForm[User]):
    first_name = forms.CharField(
        label=_("Your name"),
        max_length=150,
        help_text=_("Shown beside the changes that you make."),
        widget=forms.TextInput({"autocomplete": "name"}),
    )

    class Meta:
        model = User
        fields = ["first_name", "username"]
        field_classes = {"username": LowerCaseName}
        labels = {"username": _("User name")}
        help_texts = {"username": _("For signing in: one word, or your email address.")}
        error_messages = {"username": {"unique": _("Someone already has that user name.")}}


class NewAccountForm(BaseUserCreationForm[User], ProfileForm):
    class Meta(ProfileForm.Meta):
        pass

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["first_name"].widget.attrs["autofocus"] = self.fields["username"].widget.attrs.pop(
            "autofocus"
        )
        word_plainly(self, "password1", "password2")


def word_plainly(form: forms.BaseForm, password: str, repeat: str) -> None:
    """Replace the list of rules that Django puts under a new password."""
    form.fields[password].help_text = PASSWORD_ADVICE
    form.fields[repeat].label, form.fields[repeat].help_text = _("The same password again"), ""
