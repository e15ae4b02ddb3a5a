from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.curation.models import Draft
from games.dailies.models import TITLE_LENGTH
from games.engine.rules import Rules
from games.events.actions.making import CLOCKS
from games.events.sets import Difficulty, par_range
from games.reminders.times import known_zones
from games.web.fields import TextField


class LocalTimeField(forms.DateTimeField):
    """A time on the wall, which stays naive until the form's time zone is known."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        with timezone.override(UTC):
            parsed = super().to_python(value)
        return parsed and parsed.replace(tzinfo=None)


class TitleForm(forms.Form):
    title = TextField(
        label=gettext_lazy("Title"),
        max_length=TITLE_LENGTH,
        widget=forms.TextInput({"dir": "auto"}),
    )


class PlanForm(TitleForm):
    opens_at = LocalTimeField(label=pgettext_lazy("label of a time", "Opens"))
    closes_at = LocalTimeField(
        label=pgettext_lazy("label of a time", "Closes"),
        help_text=gettext_lazy("Runs that are still going end then."),
    )
    # `events/local-times.js` moves the times of a new form into the device's zone.
    time_zone = forms.CharField(
        widget=forms.HiddenInput, initial=timezone.get_current_timezone_name
    )

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        zone = cleaned.pop("time_zone", None)
        if zone not in {*known_zones(), timezone.get_current_timezone_name()}:
            raise forms.ValidationError(_("The site does not know this device’s time zone."))
        for field in {"opens_at", "closes_at"} & cleaned.keys():
            try:
                cleaned[field] = cleaned[field].replace(tzinfo=ZoneInfo(zone)).astimezone(UTC)
            except OverflowError:
                self.add_error(field, _("Enter a valid date and time."))
        return cleaned


class EventForm(PlanForm):
    """A saved set takes the place of the length and the difficulty."""

    has_clock = forms.BooleanField(
        label=gettext_lazy("Each puzzle has a clock"),
        required=False,
        initial=True,
        help_text=gettext_lazy("With it on, you can still give one member more time."),
    )

    def __init__(self, *args: Any, rules: Rules, draft: Draft | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        most = rules.set_sizes[-1]
        self.fields["length"] = forms.IntegerField(
            label=_("Puzzles, 1 to %(most)s") % {"most": most},
            min_value=1,
            max_value=most,
            initial=rules.training_size,
        )
        self.fields["difficulty"] = forms.TypedChoiceField(
            label=_("Difficulty"),
            choices=[(each.value, _band_words(rules, each)) for each in Difficulty],
            coerce=Difficulty,
            initial=Difficulty.EASY.value,
        )
        if draft:
            del self.fields["length"], self.fields["difficulty"]
        if rules.time_limit_ms is None:
            del self.fields["has_clock"]
        self.order_fields(["title", "length", "difficulty"])


def _band_words(rules: Rules, difficulty: Difficulty) -> str:
    words = {
        Difficulty.EASY: _("Easy: par %(lowest)s to %(highest)s"),
        Difficulty.MEDIUM: _("Medium: par %(lowest)s to %(highest)s"),
        Difficulty.HARD: _("Hard: par %(lowest)s to %(highest)s"),
    }
    pars = par_range(rules, difficulty)
    return words[difficulty] % {"lowest": pars[0], "highest": pars[-1]}


def clock_words(percent: int) -> str:
    if not percent:
        return _("No clock")
    if percent == CLOCKS[0]:
        return _("The usual time")
    return _("%(percent)s%% more time") % {"percent": percent - CLOCKS[0]}


class ClockForm(forms.Form):
    clock_percent = forms.TypedChoiceField(
        label=gettext_lazy("Clock"),
        choices=lambda: [(each, clock_words(each)) for each in CLOCKS],
        coerce=int,
        initial=150,
    )

    def __init__(self, *args: Any, members: dict[int, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = sorted(members.items(), key=lambda member: member[1].casefold())
        self.fields["player"] = forms.TypedChoiceField(
            label=_("Member"),
            choices=[("", _("Choose a member")), *choices],
            coerce=int,
            error_messages={"invalid_choice": _("They are no longer in this league.")},
        )
        self.order_fields(["player"])
