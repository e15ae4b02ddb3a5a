from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.web.fields import TextField


class PasskeyNameForm(forms.Form):
    name = TextField(
        label=_("Name"),
        help_text=_("Only you see it. It tells your passkeys apart."),
        max_length=60,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )


class NewPasskeyForm(PasskeyNameForm):
    credential = forms.CharField(
        widget=forms.HiddenInput,
        error_messages={
            "required": _("Your browser made no passkey. It needs JavaScript for that.")
        },
    )


class CodeForm(forms.Form):
    # A late form neither keeps nor shows a field whose name has "password" in it.
    one_time_password = forms.CharField(
        label=pgettext_lazy("from an authenticator app", "Code"),
        max_length=100,
        widget=forms.TextInput(
            {"autocomplete": "one-time-code", "inputmode": "numeric", "dir": "ltr"}
        ),
    )
