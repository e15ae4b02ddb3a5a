from django import forms

from games.errors import BadInputError
from games.reminders.subscriptions import Subscription, read_subscription
from games.reminders.times import known_zones

USUAL_HOUR = 18


class HourForm(forms.Form):
    hour = forms.TypedChoiceField(
        label="Remind me at",
        choices=[(hour, f"{hour:02}:00") for hour in range(24)],
        coerce=int,
        error_messages=dict.fromkeys(["required", "invalid_choice"], "Pick an hour from 0 to 23."),
    )


class DeviceForm(forms.Form):
    """What a script says about its browser."""

    subscription = forms.CharField(
        error_messages={"required": "The browser sent no subscription. It needs JavaScript."}
    )
    time_zone = forms.CharField(error_messages={"required": "The browser named no time zone."})

    def clean_subscription(self) -> Subscription:
        try:
            return read_subscription(self.cleaned_data["subscription"])
        except BadInputError as refusal:
            raise forms.ValidationError(refusal.message, refusal.code) from refusal

    def clean_time_zone(self) -> str:
        zone: str = self.cleaned_data["time_zone"]
        if zone not in known_zones():
            message = "The site does not know this device’s time zone, %(zone).64s."
            raise forms.ValidationError(message, "unknown_zone", {"zone": zone})
        return zone


class ReminderForm(HourForm, DeviceForm):
    pass


def problems_of(form: forms.Form) -> list[str]:
    return [str(problem) for problems in form.errors.values() for problem in problems]
