from typing import Any, TypeVar

from django import forms
from django.db.models import Model

M = TypeVar("M", bound=Model)


class Checklist(forms.ModelMultipleChoiceField[M]):
    widget = forms.CheckboxSelectMultiple

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError as error:  # SQLite's answer to an id of more than 64 bits.
            raise forms.ValidationError("Choose from the list.") from error
