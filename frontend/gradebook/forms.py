from django import forms

from games.gradebook.actions import REASON_LENGTH, VERDICTS
from games.web.fields import TextField


class VerdictForm(forms.Form):
    verdict = forms.ChoiceField(choices=[(each.value, each.value) for each in VERDICTS])
    reason = TextField(
        max_length=REASON_LENGTH,
        widget=forms.Textarea(attrs={"rows": 3}),
        help_text="The player reads it, and so can the site’s moderators.",
        error_messages={"required": "Give a reason."},
    )
