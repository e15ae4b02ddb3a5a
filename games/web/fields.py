"""Form fields for text that people type."""

from typing import Any

from django import forms

from games.infra.text import normal_line, normal_text


class TextField(forms.CharField):
    """Normalises before the length is checked. Only a text area keeps its line breaks."""

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        return normal_text(typed) if isinstance(self.widget, forms.Textarea) else normal_line(typed)
