from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.curation.limits import MOST_IN_A_LEAGUE
from games.curation.pages.shelves import shelf_of
from games.engine.rules import rules_for


@require_safe
def saved_sets(request: HttpRequest) -> HttpResponse:
    """The list shows no puzzle, so reading it costs nobody their rank."""
    shelf = shelf_of(request)
    opened = Exists(shelf.keeper.looks.filter(draft=OuterRef("pk")))
    drafts = shelf.drafts().defer("changes").annotate(is_opened=opened).order_by("-updated_at")
    rows = [(draft, rules_for(draft.game)) for draft in drafts]
    return shelf.page("league/sets", _("Saved sets"), rows=rows, most=MOST_IN_A_LEAGUE)
