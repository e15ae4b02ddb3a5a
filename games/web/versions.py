"""A button carries the version of the thing that its page showed, and acts on no other.

The form includes `parts/seen.html` with that version, the view passes `seen_version(request)` to
the action, and the action calls `require_unchanged` once it holds its lock. A version is any short
text that changes when the thing does: a counter, an id or a name.
"""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.errors import ChangedError


def seen_version(request: HttpRequest) -> str | None:
    return request.POST.get("seen")


def require_unchanged(seen: object, current: object, what_changed: object) -> None:
    """Refuse unless `seen` is the current version. A caller that saw no page passes None."""
    if seen is not None and str(seen) != str(current):
        # Translators: what_changed is a whole sentence.
        raise ChangedError(_("%(what_changed)s Nothing was done.") % {"what_changed": what_changed})
