from typing import Any, Self

import orjson
from django import forms
from django.core.validators import RegexValidator
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from games.dailies.models import TITLE_LENGTH
from games.engine.rules import GAMES
from games.errors import BadInputError
from games.web.fields import TextField
from solvers.notations import MAX_BYTES


def game_field(**options: Any) -> forms.ChoiceField:
    options.setdefault("label", gettext_lazy("Game"))
    return forms.ChoiceField(
        choices=lambda: [(name, rules.label) for name, rules in GAMES.items()], **options
    )


def title_field() -> forms.CharField:
    one_line = gettext_lazy("A title is one line.")
    return TextField(
        label=gettext_lazy("Title"),
        widget=forms.TextInput({"dir": "auto"}),
        max_length=TITLE_LENGTH,
        required=False,
        validators=[RegexValidator(r"[\x00-\x1f]", one_line, inverse_match=True)],
    )


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """The data of a form whose fields no page shows errors beside."""
    if not form.is_valid():
        fault = gettext("%(field)s: %(problem)s")
        faults = (
            fault % {"field": form[name].label, "problem": errors[0]}
            for name, errors in form.errors.items()
        )
        raise BadInputError(" ".join(faults))
    return form.cleaned_data


class NewSetForm(forms.Form):
    game = game_field()
    title = title_field()
    start = forms.ChoiceField(
        label=pgettext_lazy("what a new set begins as", "Start from"),
        choices=[
            ("generated", gettext_lazy("A generated set")),
            ("empty", pgettext_lazy("what a new set begins as", "Nothing")),
        ],
    )


class TitleForm(forms.Form):
    title = title_field()


class EditForm(forms.Form):
    """One press of a button on a set's page."""

    edit = forms.CharField(label=pgettext_lazy("a change to a set", "Edit"))
    number = forms.IntegerField(
        label=pgettext_lazy("of a puzzle in its set", "Number"), required=False, min_value=1
    )
    place = forms.IntegerField(
        label=pgettext_lazy("of a puzzle in its set", "Place"), required=False, min_value=1
    )
    par = forms.IntegerField(label=gettext_lazy("Par"), required=False, min_value=1)

    @classmethod
    def pressed(cls, posted: QueryDict) -> Self:
        """A puzzle's button has a value such as `move:3`, and fields such as `place:3`."""
        edit, _, number = posted.get("edit", "").partition(":")
        if not number:
            return cls(posted)
        own = {name: posted.get(f"{name}:{number}") for name in ("place", "par")}
        return cls({"edit": edit, "number": number, **own})


class PuzzleForm(forms.Form):
    puzzle = forms.CharField(
        label=gettext_lazy("Puzzle"), max_length=2000, widget=forms.HiddenInput
    )

    def clean_puzzle(self) -> object:
        try:
            return orjson.loads(self.cleaned_data["puzzle"])
        except orjson.JSONDecodeError as error:
            raise forms.ValidationError(
                gettext("The editor sent something that is not JSON.")
            ) from error


class ImportForm(forms.Form):
    game = game_field()
    file = forms.FileField(label=gettext_lazy("File"), required=False, allow_empty_file=True)
    text = forms.CharField(
        label=gettext_lazy("Or paste the puzzles"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "dir": "ltr"}),
    )
    heights = forms.CharField(
        label=gettext_lazy("Peg heights"),
        required=False,
        max_length=40,
        widget=forms.TextInput({"dir": "ltr"}),
        # Translators: Keep 3,2,1 as it is typed, with these commas.
        help_text=gettext_lazy("Such as 3,2,1. Only for a table that does not say."),
    )

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if not self.errors and (file is not None) == bool(text.strip()):
            raise forms.ValidationError(gettext("Choose a file or paste puzzles: one of the two."))
        # One byte over the limit is enough for the reader to refuse a file of any size.
        self.content = text if file is None else file.read(MAX_BYTES + 1)


class SaveImportForm(forms.Form):
    game = game_field(widget=forms.HiddenInput)
    puzzles = forms.CharField(label=gettext_lazy("Puzzles"), widget=forms.HiddenInput)
    title = title_field()
