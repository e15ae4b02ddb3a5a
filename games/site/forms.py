from collections.abc import Callable
from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone

from games.errors import BadInputError
from games.site.actions.settings import clean_contact, clean_name, require_future
from games.site.logos import LONGEST_SIDE, SHORTEST_SIDE
from games.site.models import (
    LONGEST_ANNOUNCEMENT,
    LONGEST_CONTACT,
    LONGEST_NAME,
    LONGEST_NOTE,
    LONGEST_PAGE,
    MOST_USES,
    SignUp,
)
from games.web.fields import TextField


def _checked_by(check: Callable[[Any], object]) -> Callable[[Any], None]:
    """A validator, so that an action's refusal shows beside the field that caused it."""

    def validate(value: Any) -> None:
        try:
            check(value)
        except BadInputError as error:
            raise forms.ValidationError(error.message) from error

    return validate


class EndField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    default_validators = [_checked_by(require_future)]

    def __init__(self, label: str) -> None:
        zone = timezone.get_default_timezone_name()
        help_text = f"In the site’s time zone, {zone}. Leave it empty for no end."
        super().__init__(label=label, required=False, help_text=help_text)

    def to_python(self, value: Any) -> datetime | None:
        moment = super().to_python(value)
        # A later year may not survive a change of time zone.
        if moment and moment.year > 9000:
            raise forms.ValidationError("That is too far off. Leave it empty for no end.")
        return moment


class IdentityForm(forms.Form):
    name = TextField(
        max_length=LONGEST_NAME,
        validators=[_checked_by(clean_name)],
        widget=forms.TextInput({"dir": "auto"}),
        help_text="It shows in the header, in titles, in shared results and in mail.",
    )
    contact = TextField(
        required=False,
        max_length=LONGEST_CONTACT,
        validators=[_checked_by(clean_contact)],
        help_text="An e-mail address or a web address, which everyone can see.",
    )


class LogoForm(forms.Form):
    logo = forms.FileField(
        label="A new logo",
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
        help_text=f"PNG, JPEG, WebP or GIF, {SHORTEST_SIDE} to {LONGEST_SIDE:,} pixels a side and"
        " 2 MB at most. A square of 512 pixels is best.",
        error_messages={"required": "Choose a file."},
    )


class SignUpForm(forms.Form):
    sign_up = forms.TypedChoiceField(
        label="Who can make an account",
        coerce=SignUp,
        widget=forms.RadioSelect,
        choices=[
            (SignUp.OPEN, "Open: anyone"),
            (SignUp.INVITATION, "By invitation: whoever has a link"),
            (SignUp.CLOSED, "Closed: nobody, even with a link"),
        ],
    )
    rosters_stay_open = forms.BooleanField(
        label="Leagues’ owners can add pupils even when sign-up is not open",
        required=False,
        help_text="Any account can start a league, and a pupil can take their account over."
        " Admins can always add pupils.",
    )


class InvitationForm(forms.Form):
    note = TextField(
        label="Who it is for",
        required=False,
        max_length=LONGEST_NOTE,
        help_text="Only admins see this.",
    )
    most_uses = forms.IntegerField(
        label="Accounts that it can make", initial=1, min_value=1, max_value=MOST_USES
    )
    expires_at = EndField("Expires")


class AnnouncementForm(forms.Form):
    text = TextField(
        max_length=LONGEST_ANNOUNCEMENT,
        widget=forms.Textarea({"rows": 4, "dir": "auto"}),
        help_text=f"Up to {LONGEST_ANNOUNCEMENT} characters. A link is written"
        " [like this](/events). A changed text shows again to those who dismissed the old one.",
    )
    ends_at = EndField("Ends")


class PageForm(forms.Form):
    text = TextField(
        max_length=LONGEST_PAGE,
        widget=forms.Textarea({"rows": 18, "dir": "auto"}),
        help_text="Markdown: ## Heading, - list, **bold**, [link](https://example.org) and tables."
        " HTML shows as it is typed. {name} becomes the site’s name. A paragraph of {stored} alone"
        " becomes the list of what the site stores, which follows its settings and upgrades.",
    )
