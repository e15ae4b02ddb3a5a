from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.formats import date_format

from games.curation.models import Draft
from games.curation.versions import scheduled_version
from games.dailies.models import TITLE_LENGTH
from games.engine.rules import Rules
from games.events.sets import Difficulty
from games.web.fields import TextField

LIKE_A_DAILY = "daily"


def _instant(label: str) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label=label, widget=widget)


class TitleForm(forms.Form):
    title = TextField(max_length=TITLE_LENGTH)


class PlanForm(TitleForm):
    opens_at = _instant("Opens")
    closes_at = _instant("Closes")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        zone = timezone.get_current_timezone_name()
        for name in ("opens_at", "closes_at"):
            self.fields[name].label = f"{self.fields[name].label} ({zone})"
        now = date_format(timezone.localtime(), "H:i, j F")
        self.fields["opens_at"].help_text = f"In the site’s time zone, where it is now {now}."
        self.fields["closes_at"].help_text = "Runs under way end then, and the set becomes public."


class NewEventForm(PlanForm):
    source = forms.ChoiceField(
        label="Set",
        help_text="Nobody is shown a generated set. Whoever has opened a saved one will not rank.",
        error_messages={"invalid_choice": "That set has been edited or deleted. Choose again."},
    )
    length = forms.IntegerField(label="Puzzles")
    has_clock = forms.BooleanField(label="Each puzzle has its clock", required=False, initial=True)

    def __init__(self, rules: Rules, data: QueryDict | None, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        saved = Draft.objects.filter(game=rules.name, league=None).order_by("-updated_at")
        # A choice names its revision, so an event never gets a set other than the one listed.
        self._drafts = {scheduled_version(draft): draft for draft in saved if draft.puzzles}
        generated = [(LIKE_A_DAILY, "Generated, like a daily")]
        generated += [(level.value, f"Generated, {level}") for level in Difficulty]
        listed = [(key, f"{draft} ({len(draft.puzzles)})") for key, draft in self._drafts.items()]
        source = self.fields["source"]
        assert isinstance(source, forms.ChoiceField)
        source.choices = [*generated, *([("Saved sets", listed)] if listed else [])]
        self.fields["length"] = forms.IntegerField(
            label="Puzzles",
            required=False,
            min_value=1,
            max_value=rules.set_sizes[-1],
            help_text=f"Only for an easy, medium or hard set. If empty, {rules.training_size}.",
        )
        if not rules.time_limit_ms:
            del self.fields["has_clock"]

    def start_from(self, draft_id: str | None) -> None:
        for key, draft in self._drafts.items():
            if str(draft.pk) == draft_id:
                self.initial.update(source=key, title=draft.title)

    def clean(self) -> None:
        source = self.cleaned_data.get("source")
        if self.cleaned_data.get("length") and source and source not in list(Difficulty):
            self.add_error("length", "That set has a length of its own. Leave this empty.")

    @property
    def draft(self) -> Draft | None:
        return self._drafts.get(self.cleaned_data["source"])

    @property
    def difficulty(self) -> Difficulty | None:
        source = self.cleaned_data["source"]
        return None if source == LIKE_A_DAILY else Difficulty(source)
