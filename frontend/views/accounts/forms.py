"""The forms check shape only. Whether a name or password will do is for the actions to say."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms

from games.actions.passwords import MAX_PASSWORD_LENGTH
from games.models import Player
from games.names import MAX_LENGTH, MIN_LENGTH

ACCOUNTS_AN_INBOX = 5

_NAME_HELP = f"{MIN_LENGTH} to {MAX_LENGTH} characters in any script. Everyone can see it."
_AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


def _name_field(label: str = "Name", help_text: str = "") -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "username", "dir": "auto", **_AS_TYPED})
    return forms.CharField(label=label, help_text=help_text, max_length=200, widget=widget)


def _password_field(label: str = "Password", *, new: bool = False) -> forms.CharField:
    purpose = "new-password" if new else "current-password"
    return forms.CharField(
        label=label,
        help_text="At least 8 characters." if new else "",
        max_length=MAX_PASSWORD_LENGTH,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": purpose, **_AS_TYPED}),
    )


def _email_field(label: str, help_text: str) -> forms.EmailField:
    return forms.EmailField(
        label=label,
        help_text=help_text,
        required=False,
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class SignUpForm(forms.Form):
    name = _name_field(help_text=_NAME_HELP)
    password = _password_field(new=True)


class SignUpWithEmailForm(SignUpForm):
    email = _email_field("E-mail (optional)", "Only ever used to reset your password.")


class SignInForm(forms.Form):
    name = _name_field()
    password = _password_field()


class RenameForm(forms.Form):
    name = _name_field("New name", _NAME_HELP)


class ConfirmForm(forms.Form):
    """For changes that someone who finds a device signed in must not be able to make."""

    current_password = _password_field("Current password")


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


class ResetRequestForm(auth_forms.PasswordResetForm):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["email"].label = "E-mail"

    def get_users(self, email: str) -> Iterator[Player]:
        # The stock lookup filters on an `is_active` column, which a player does not have.
        accounts = Player.objects.filter(email__iexact=email, is_banned=False)
        # Anyone can give any address, so newer accounts must neither flood nor crowd out its owner.
        return iter(accounts.order_by("pk")[:ACCOUNTS_AN_INBOX])


class TokenForm(ConfirmForm):
    label = forms.CharField(
        label="What is it for?",
        max_length=60,
        widget=forms.TextInput({"placeholder": "My bot", "autocomplete": "off"}),
    )
    field_order = ["label"]
