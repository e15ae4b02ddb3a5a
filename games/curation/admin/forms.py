from datetime import date, timedelta
from itertools import cycle
from typing import Any, Self

import orjson
from django import forms
from django.core.validators import RegexValidator
from django.http import QueryDict

from games.curation.models import Draft
from games.dailies.models import TITLE_LENGTH
from games.engine.rules import GAMES
from games.errors import BadInputError
from games.staff.forms import Checklist
from games.web.fields import TextField
from solvers.notations import MAX_BYTES

LONGEST_RANGE = 92


def game_field(**options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(
        choices=lambda: [(name, rules.title) for name, rules in GAMES.items()], **options
    )


def title_field() -> forms.CharField:
    return TextField(
        max_length=TITLE_LENGTH,
        required=False,
        help_text="Players see it on the day.",
        validators=[RegexValidator(r"[\x00-\x1f]", "A title is one line.", inverse_match=True)],
    )


def date_field(label: str) -> forms.DateField:
    return forms.DateField(label=label, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """The data of a form whose fields no page shows errors beside."""
    if not form.is_valid():
        faults = (f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items())
        raise BadInputError(" ".join(faults))
    return form.cleaned_data


class NewSetForm(forms.Form):
    game = game_field()
    title = title_field()
    start = forms.ChoiceField(
        label="Start from", choices=[("generated", "A generated set"), ("empty", "Nothing")]
    )


class TitleForm(forms.Form):
    title = title_field()


class EditForm(forms.Form):
    """One press of a button on a set's page."""

    edit = forms.CharField()
    number = forms.IntegerField(required=False, min_value=1)
    place = forms.IntegerField(required=False, min_value=1)
    par = forms.IntegerField(required=False, min_value=1)

    @classmethod
    def pressed(cls, posted: QueryDict) -> Self:
        """A puzzle's button has a value such as `move:3`, and fields such as `place:3`."""
        edit, _, number = posted.get("edit", "").partition(":")
        if not number:
            return cls(posted)
        own = {name: posted.get(f"{name}:{number}") for name in ("place", "par")}
        return cls({"edit": edit, "number": number, **own})


class PuzzleForm(forms.Form):
    puzzle = forms.CharField(max_length=2000, widget=forms.HiddenInput)

    def clean_puzzle(self) -> object:
        try:
            return orjson.loads(self.cleaned_data["puzzle"])
        except orjson.JSONDecodeError as error:
            raise forms.ValidationError("The editor sent something that is not JSON.") from error


class ImportForm(forms.Form):
    game = game_field()
    file = forms.FileField(required=False, allow_empty_file=True, help_text="Up to 2 MB.")
    text = forms.CharField(
        label="Or paste the puzzles",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
    )
    heights = forms.CharField(
        label="Peg heights",
        required=False,
        max_length=40,
        help_text="Such as 3,2,1. Only for a table that does not say.",
    )

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if not self.errors and (file is not None) == bool(text.strip()):
            raise forms.ValidationError("Choose a file or paste puzzles: one of the two.")
        # One byte over the limit is enough for the reader to refuse a file of any size.
        self.content = text if file is None else file.read(MAX_BYTES + 1)


class SaveImportForm(forms.Form):
    game = game_field(widget=forms.HiddenInput)
    puzzles = forms.CharField(widget=forms.HiddenInput)
    title = title_field()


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
        field.queryset = Draft.objects.filter(game=game).order_by("pk")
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
