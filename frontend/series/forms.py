from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.dailies.models import TITLE_LENGTH, Event
from games.engine.rules import rules_for
from games.errors import RefusedError
from games.leagues.models import League
from games.series.models import MOST_EVENTS
from games.series.queries import events_for
from games.web.fields import TextField

_FIELD_AT_FAULT = {"bad_title": "title", "bad_events": "events", "bad_count": "counted"}


class SeriesForm(forms.Form):
    title = TextField(
        label=_("Title"), max_length=TITLE_LENGTH, widget=forms.TextInput({"dir": "auto"})
    )
    events = forms.ModelMultipleChoiceField(
        Event.objects.none(),
        label=_("Events"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": _("Tick at least one event."),
            "invalid_choice": _("One of those events has been deleted. Check the others and save."),
        },
    )
    counted = forms.IntegerField(
        # Translators: How many of a series' events count towards a total.
        label=_("How many count"),
        min_value=1,
        max_value=MOST_EVENTS,
        required=False,
        help_text=_(
            "Each player’s best so many, so that they can miss one. Leave it empty for all."
        ),
    )

    def __init__(self, league: League, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._events = events_for(league)
        field = self.fields["events"]
        assert isinstance(field, forms.ModelMultipleChoiceField)
        field.queryset = self._events

    def choices(self) -> list[tuple[Event, str, bool]]:
        """Each event, with its game's title and whether it is ticked."""
        ticked = set(self["events"].value() or ())
        return [(event, rules_for(event.game).label, event.pk in ticked) for event in self._events]

    def refuse(self, error: RefusedError) -> None:
        self.add_error(_FIELD_AT_FAULT.get(error.code), error.message)
