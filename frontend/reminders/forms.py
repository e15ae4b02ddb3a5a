from django import forms
from django.utils.translation import gettext, gettext_lazy

from games.errors import BadInputError
from games.infra.language import isolate
from games.reminders.subscriptions import Subscription, read_subscription
from games.reminders.times import known_zones

USUAL_HOUR = 18


class HourForm(forms.Form):
    hour = forms.TypedChoiceField(
        # Translators: The label of a list of hours, such as 18:00.
        label=gettext_lazy("Remind me at"),
        choices=[(hour, f"{hour:02}:00") for hour in range(24)],
        coerce=int,
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"], gettext_lazy("Pick an hour from 0 to 23.")
        ),
    )


class DeviceForm(forms.Form):
    """What a script says about its browser."""

    subscription = forms.CharField(
        error_messages={
            "required": gettext_lazy("The browser sent no subscription. It needs JavaScript.")
        }
    )
    time_zone = forms.CharField(
        error_messages={"required": gettext_lazy("The browser named no time zone.")}
    )

    def clean_subscription(self) -> Subscription:
        try:
            return read_subscription(self.cleaned_data["subscription"])
        except BadInputError as refusal:
            raise forms.ValidationError(refusal.message, refusal.code) from refusal

    def clean_time_zone(self) -> str:
        zone: str = self.cleaned_data["time_zone"]
        if zone not in known_zones():
            message = gettext("The site does not know this device’s time zone, %(zone)s.")
            raise forms.ValidationError(message, "unknown_zone", {"zone": isolate(zone[:64])})
        return zone


class ReminderForm(HourForm, DeviceForm):
    pass


def problems_of(form: forms.Form) -> list[str]:
    return [str(problem) for problems in form.errors.values() for problem in problems]
