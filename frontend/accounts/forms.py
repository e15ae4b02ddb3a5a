"""The forms check shape only. Whether a name or password will do is for the actions to say."""

from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

from games.accounts.actions.passwords import MAX_PASSWORD_LENGTH
from games.accounts.actions.players import MAX_INVITATION_LENGTH
from games.accounts.models import Player
from games.accounts.names import MAX_LENGTH, MIN_LENGTH
from games.web.fields import TextField


def _name_help() -> str:
    # Translators: a script is a writing system.
    message = ngettext(
        "%(least)s to %(count)s character in any script.",
        "%(least)s to %(count)s characters in any script.",
        MAX_LENGTH,
    )
    return message % {"least": MIN_LENGTH, "count": MAX_LENGTH}


_NAME_HELP = lazy(_name_help, str)()
_AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


def _name_field(label: StrOrPromise, help_text: StrOrPromise = "") -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "username", "dir": "auto", **_AS_TYPED})
    return TextField(label=label, help_text=help_text, max_length=200, widget=widget)


def _password_field(label: StrOrPromise, *, new: bool = False) -> forms.CharField:
    purpose = "new-password" if new else "current-password"
    return forms.CharField(
        label=label,
        help_text=_("At least 8 characters.") if new else "",
        max_length=MAX_PASSWORD_LENGTH,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": purpose, **_AS_TYPED}),
    )


def _email_field(
    label: StrOrPromise, help_text: StrOrPromise = "", required: bool = False
) -> forms.EmailField:
    return forms.EmailField(
        label=label,
        help_text=help_text,
        required=required,
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email", "dir": "ltr"}),
    )


class SignUpForm(forms.Form):
    name = _name_field(_("Name"), _NAME_HELP)
    password = _password_field(_("Password"), new=True)
    private = forms.BooleanField(
        label=_("Keep my account private"),
        help_text=_("Then only your leagues see your name and results. Otherwise everyone can."),
        required=False,
    )
    invitation = TextField(
        label=_("Invitation"),
        help_text=_("Its code, or the whole link."),
        max_length=MAX_INVITATION_LENGTH,
        required=False,
        widget=forms.TextInput({"autocomplete": "off", "dir": "ltr", **_AS_TYPED}),
    )


class SignUpWithEmailForm(SignUpForm):
    email = _email_field(_("E-mail (optional)"), _("For password resets and security notices."))
    field_order = ["name", "password", "email"]


def sign_up_form_class() -> type[SignUpForm]:
    return SignUpWithEmailForm if settings.EMAIL_URL else SignUpForm


class SignInForm(forms.Form):
    name = _name_field(_("Name"))
    password = _password_field(_("Password"))


class RenameForm(forms.Form):
    name = _name_field(_("New name"), _NAME_HELP)


class PrivacyForm(forms.Form):
    """It names the state that is wanted, so that sending it twice does not switch back."""

    private = forms.BooleanField(required=False, widget=forms.HiddenInput)


class ConfirmForm(forms.Form):
    """For changes that someone who finds a device signed in must not be able to make."""

    current_password = _password_field(_("Current password"))
    needs_proof = False
    """The account has no password to give here, and must first confirm itself another way."""


class ChangePasswordForm(ConfirmForm):
    password = _password_field(_("New password"), new=True)


class EmailForm(ConfirmForm):
    email = _email_field(_("E-mail"), _("Leave it empty to remove your address."))
    field_order = ["email"]


class NewPasswordForm(forms.Form):
    password = _password_field(_("New password"), new=True)

    def __init__(self, user: Player, **kwargs: Any) -> None:
        """Django's reset view passes the user, whom this form has no need of."""
        super().__init__(**kwargs)


class ResetRequestForm(forms.Form):
    email = _email_field(_("E-mail"), required=True)


class TokenForm(ConfirmForm):
    label = TextField(
        label=_("What is it for?"),
        max_length=60,
        widget=forms.TextInput({"placeholder": _("My bot"), "autocomplete": "off", "dir": "auto"}),
    )
    lasts = forms.TypedChoiceField(
        label=pgettext_lazy("when an API token expires", "Expires"),
        choices=[
            ("", pgettext_lazy("when an API token expires", "Never")),
            (1, pgettext_lazy("when an API token expires", "In a day")),
            (7, pgettext_lazy("when an API token expires", "In a week")),
            (30, pgettext_lazy("when an API token expires", "In 30 days")),
            (90, pgettext_lazy("when an API token expires", "In 90 days")),
            (365, pgettext_lazy("when an API token expires", "In a year")),
        ],
        coerce=lambda days: timedelta(days=int(days)),
        empty_value=None,
        required=False,
    )
    read_only = forms.BooleanField(
        label=_("Read-only"),
        help_text=_("It sees what you see, but cannot play or change anything."),
        required=False,
    )
    field_order = ["label", "lasts", "read_only"]
