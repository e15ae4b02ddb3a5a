from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone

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
    title = TextField(max_length=TITLE_LENGTH)


class PlanForm(TitleForm):
    opens_at = LocalTimeField(label="Opens")
    closes_at = LocalTimeField(label="Closes", help_text="Runs that are still going end then.")
    # `events/local-times.js` moves the times of a new form into the device's zone.
    time_zone = forms.CharField(
        widget=forms.HiddenInput, initial=timezone.get_current_timezone_name
    )

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        zone = cleaned.pop("time_zone", None)
        if zone not in {*known_zones(), timezone.get_current_timezone_name()}:
            raise forms.ValidationError("The site does not know this device’s time zone.")
        for field in {"opens_at", "closes_at"} & cleaned.keys():
            try:
                cleaned[field] = cleaned[field].replace(tzinfo=ZoneInfo(zone)).astimezone(UTC)
            except OverflowError:
                self.add_error(field, "Enter a valid date and time.")
        return cleaned


class EventForm(PlanForm):
    """A saved set takes the place of the length and the difficulty."""

    has_clock = forms.BooleanField(
        label="Each puzzle has a clock",
        required=False,
        initial=True,
        help_text="With it on, you can still give one member more time.",
    )

    def __init__(self, *args: Any, rules: Rules, draft: Draft | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        most = rules.set_sizes[-1]
        self.fields["length"] = forms.IntegerField(
            label=f"Puzzles, 1 to {most}", min_value=1, max_value=most, initial=rules.training_size
        )
        bands = {each: par_range(rules, each) for each in Difficulty}
        self.fields["difficulty"] = forms.TypedChoiceField(
            choices=[
                (each.value, f"{each.capitalize()}: par {pars[0]} to {pars[-1]}")
                for each, pars in bands.items()
            ],
            coerce=Difficulty,
            initial=Difficulty.EASY.value,
        )
        if draft:
            del self.fields["length"], self.fields["difficulty"]
        if rules.time_limit_ms is None:
            del self.fields["has_clock"]
        self.order_fields(["title", "length", "difficulty"])


def clock_words(percent: int) -> str:
    if not percent:
        return "No clock"
    return "The usual time" if percent == CLOCKS[0] else f"{percent - CLOCKS[0]}% more time"


class ClockForm(forms.Form):
    clock_percent = forms.TypedChoiceField(
        label="Clock",
        choices=[(each, clock_words(each)) for each in CLOCKS],
        coerce=int,
        initial=150,
    )

    def __init__(self, *args: Any, members: dict[int, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = sorted(members.items(), key=lambda member: member[1].casefold())
        self.fields["player"] = forms.TypedChoiceField(
            label="Member",
            choices=[("", "Choose a member"), *choices],
            coerce=int,
            error_messages={"invalid_choice": "They are no longer in this league."},
        )
        self.order_fields(["player"])
