from typing import Any, Self

import orjson
from django import forms
from django.core.validators import RegexValidator
from django.http import QueryDict

from games.dailies.models import TITLE_LENGTH
from games.engine.rules import GAMES
from games.errors import BadInputError
from games.web.fields import TextField
from solvers.notations import MAX_BYTES


def game_field(**options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(
        choices=lambda: [(name, rules.title) for name, rules in GAMES.items()], **options
    )


def title_field() -> forms.CharField:
    return TextField(
        max_length=TITLE_LENGTH,
        required=False,
        validators=[RegexValidator(r"[\x00-\x1f]", "A title is one line.", inverse_match=True)],
    )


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
    file = forms.FileField(required=False, allow_empty_file=True)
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
