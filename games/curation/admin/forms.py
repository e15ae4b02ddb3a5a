from datetime import date, timedelta
from itertools import cycle
from typing import Any

from django import forms

from games.curation.models import Draft
from games.staff.forms import Checklist

LONGEST_RANGE = 92


def date_field(label: str) -> forms.DateField:
    return forms.DateField(label=label, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))


class SchedulingForm(forms.Form):
    pad = forms.BooleanField(
        label="Pad a short set with generated puzzles", required=False, initial=True
    )
    replace = forms.BooleanField(label="Replace a curated set that is there", required=False)

    @property
    def options(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("pad", "replace")}


class ScheduleForm(SchedulingForm):
    day = date_field("Date")
    field_order = ["day"]


class DraftChoices(Checklist[Draft]):
    def label_from_instance(self, draft: Draft) -> str:
        latest = draft.days().last()
        return f"{draft} ({len(draft.puzzles)})" + (f", used on {latest.date}" if latest else "")


class FillForm(SchedulingForm):
    first = date_field("First date")
    last = date_field("Last date")
    drafts = DraftChoices(
        Draft.objects.none(),
        label="Sets",
        error_messages={"invalid_choice": "A set that you ticked has been deleted."},
    )
    repeat = forms.BooleanField(
        label="Start again when the sets run out",
        required=False,
        help_text="A set is public once its first day closes, so players will know it.",
    )
    field_order = ["first", "last", "drafts", "repeat"]

    def __init__(self, game: str, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["drafts"]
        assert isinstance(field, DraftChoices)
        field.queryset = Draft.objects.filter(game=game, league=None).order_by("pk")
        self.revisions = dict(field.queryset.values_list("pk", "revision"))

    def clean(self) -> None:
        if self.errors:
            return
        length = (self.cleaned_data["last"] - self.cleaned_data["first"]).days + 1
        count = len(self.cleaned_data["drafts"])
        if not 1 <= length <= LONGEST_RANGE:
            raise forms.ValidationError(f"A range runs forwards, for 1 to {LONGEST_RANGE} days.")
        if count > length or (count < length and not self.cleaned_data["repeat"]):
            raise forms.ValidationError(
                f"Dates in the range: {length}. Sets ticked: {count}. "
                "Make them match, or let fewer sets start again."
            )
        self.dates = [self.cleaned_data["first"] + timedelta(days) for days in range(length)]

    @property
    def plan(self) -> list[tuple[Draft, date]]:
        return list(zip(cycle(self.cleaned_data["drafts"]), self.dates))
