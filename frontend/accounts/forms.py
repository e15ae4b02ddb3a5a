"""The forms check shape only. Whether a name or password will do is for the actions to say."""

from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings

from games.accounts.actions.passwords import MAX_PASSWORD_LENGTH
from games.accounts.actions.players import MAX_INVITATION_LENGTH
from games.accounts.models import Player
from games.accounts.names import MAX_LENGTH, MIN_LENGTH
from games.web.fields import TextField

_NAME_HELP = f"{MIN_LENGTH} to {MAX_LENGTH} characters in any script."
_AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


def _name_field(label: str = "Name", help_text: str = "") -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "username", "dir": "auto", **_AS_TYPED})
    return TextField(label=label, help_text=help_text, max_length=200, widget=widget)


def _password_field(label: str = "Password", *, new: bool = False) -> forms.CharField:
    purpose = "new-password" if new else "current-password"
    return forms.CharField(
        label=label,
        help_text="At least 8 characters." if new else "",
        max_length=MAX_PASSWORD_LENGTH,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": purpose, **_AS_TYPED}),
    )


def _email_field(label: str, help_text: str = "", required: bool = False) -> forms.EmailField:
    return forms.EmailField(
        label=label,
        help_text=help_text,
        required=required,
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class SignUpForm(forms.Form):
    name = _name_field(help_text=_NAME_HELP)
    password = _password_field(new=True)
    private = forms.BooleanField(
        label="Keep my account private",
        help_text="Then only your leagues see your name and results. Otherwise everyone can.",
        required=False,
    )
    invitation = TextField(
        label="Invitation",
        help_text="Its code, or the whole link.",
        max_length=MAX_INVITATION_LENGTH,
        required=False,
        widget=forms.TextInput({"autocomplete": "off", **_AS_TYPED}),
    )


class SignUpWithEmailForm(SignUpForm):
    email = _email_field("E-mail (optional)", "For password resets and security notices.")
    field_order = ["name", "password", "email"]


def sign_up_form_class() -> type[SignUpForm]:
    return SignUpWithEmailForm if settings.EMAIL_URL else SignUpForm


class SignInForm(forms.Form):
    name = _name_field()
    password = _password_field()


class RenameForm(forms.Form):
    name = _name_field("New name", _NAME_HELP)


class PrivacyForm(forms.Form):
    """It names the state that is wanted, so that sending it twice does not switch back."""

    private = forms.BooleanField(required=False, widget=forms.HiddenInput)


class ConfirmForm(forms.Form):
    """For changes that someone who finds a device signed in must not be able to make."""

    current_password = _password_field("Current password")
    needs_proof = False
    """The account has no password to give here, and must first confirm itself another way."""


class ChangePasswordForm(ConfirmForm):
    password = _password_field("New password", new=True)


class EmailForm(ConfirmForm):
    email = _email_field("E-mail", "Leave it empty to remove your address.")
    field_order = ["email"]


class NewPasswordForm(forms.Form):
    password = _password_field("New password", new=True)

    def __init__(self, user: Player, **kwargs: Any) -> None:
        """Django's reset view passes the user, whom this form has no need of."""
        super().__init__(**kwargs)


class ResetRequestForm(forms.Form):
    email = _email_field("E-mail", required=True)


class TokenForm(ConfirmForm):
    label = TextField(
        label="What is it for?",
        max_length=60,
        widget=forms.TextInput({"placeholder": "My bot", "autocomplete": "off"}),
    )
    lasts = forms.TypedChoiceField(
        label="Expires",
        choices=[
            ("", "Never"),
            (1, "In a day"),
            (7, "In a week"),
            (30, "In 30 days"),
            (90, "In 90 days"),
            (365, "In a year"),
        ],
        coerce=lambda days: timedelta(days=int(days)),
        empty_value=None,
        required=False,
    )
    read_only = forms.BooleanField(
        label="Read-only",
        help_text="It sees what you see, but cannot play or change anything.",
        required=False,
    )
    field_order = ["label", "lasts", "read_only"]
