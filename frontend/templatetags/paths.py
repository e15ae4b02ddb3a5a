from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def breakable(path: str) -> SafeString:
    """A URL's path that a narrow screen breaks only before a slash."""
    return format_html_join("", "<wbr>/{}", ((part,) for part in path.split("/")[1:]))
