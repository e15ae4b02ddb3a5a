from django import forms
from django.utils.translation import gettext_lazy as _

from games.gradebook.actions import REASON_LENGTH, VERDICTS
from games.web.fields import TextField


class VerdictForm(forms.Form):
    verdict = forms.ChoiceField(choices=[(each.value, each.value) for each in VERDICTS])
    reason = TextField(
        label=_("Reason"),
        max_length=REASON_LENGTH,
        widget=forms.Textarea(attrs={"rows": 3, "dir": "auto"}),
        help_text=_("The player reads it, and so can the site’s moderators."),
        error_messages={"required": _("Give a reason.")},
    )
