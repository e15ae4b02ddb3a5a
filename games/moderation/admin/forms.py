from django import forms
from django.contrib.auth.models import Group

from games.moderation.models import REASON_LENGTH
from games.staff.forms import Checklist
from games.web.fields import TextField


class RolesForm(forms.Form):
    groups = Checklist(Group.objects.order_by("name"), required=False)
    is_admin = forms.BooleanField(label="Admin: may do everything, and give roles", required=False)


class ReasonForm(forms.Form):
    reason = TextField(max_length=REASON_LENGTH, widget=forms.Textarea({"rows": 3}))


class RetitleForm(ReasonForm):
    title = TextField(label="New title")
    field_order = ["title"]
