import re

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.curation.models import Draft, StaffPreview
from games.curation.secret_sets import ContestSecret, pars_of
from games.dailies.models import Contest, Day, Event, SetAccess
from games.engine.rules import rules_for
from games.errors import NotFoundError
from games.leagues.models import League
from games.leagues.queries import is_owner, leagues_of
from games.runs.models import Mode, Run
from games.staff.rights import has_staff_rights


def league_draft(league: League, draft_id: int | str) -> Draft:
    """One of the league's saved sets, by an id that may come straight from an address."""
    is_id = re.fullmatch("[0-9]{1,18}", str(draft_id))
    if is_id and (draft := league.drafts.filter(pk=int(draft_id)).first()):
        return draft
    raise NotFoundError(_("This league has no such set. It may have been deleted."))


def owned_drafts(player: Player) -> QuerySet[Draft]:
    """The saved sets of every league that the player owns or co-owns."""
    with_sets = leagues_of(player).filter(Exists(Draft.objects.filter(league=OuterRef("pk"))))
    return Draft.objects.filter(league__in=[each for each in with_sets if is_owner(each, player)])


def raceable_drafts(game: str, player: Player | None) -> list[Draft]:
    """The whole sets of the site's that a curator has opened, and those of an owner's leagues.

    A race makes its puzzles public, so a set that a day or an event still keeps secret is left
    out, and so is any copy of one.
    """
    if player is None or player.is_guest:
        return []
    owned = owned_drafts(player).filter(game=game).select_related("league")
    drafts = [draft for draft in owned.order_by("league__name", "-updated_at") if draft.puzzles]
    if has_staff_rights(player) and player.has_perm("games.view_draft"):
        opened = Draft.objects.filter(game=game, league=None, pk__in=player.looks.values("draft"))
        sizes = rules_for(game).set_sizes
        drafts[:0] = [each for each in opened.order_by("-updated_at") if len(each.puzzles) in sizes]
    if not drafts:
        return []
    secrets = [ContestSecret(contest) for contest in secret_contests(game, player)]

    def is_raceable(draft: Draft) -> bool:
        known = pars_of(draft.puzzles)
        return not any(each.is_given_away_by(known, draft.pk, draft.league_id) for each in secrets)

    return list(filter(is_raceable, drafts))


def secret_contests(game: str, player: Player, *, of_site: bool = True) -> list[Day | Event]:
    """The days and events that have not closed, and that the player could rank in."""
    events = Event.objects.visible_to(player)
    kinds = (Day.objects.all(), events) if of_site else (events.filter(is_site_wide=False),)
    unclosed = (each.filter(game=game, closes_at__gt=timezone.now()) for each in kinds)
    return [contest for each in unclosed for contest in each.select_related("puzzle_set")]


def is_short(draft: Draft) -> bool:
    return len(draft.puzzles) < rules_for(draft.game).set_sizes[-1]


def is_locked(draft: Draft) -> bool:
    return any(day.locked for day in draft.days())


def has_seen(player: Player, secret: Draft | Contest) -> bool:
    if isinstance(secret, Draft):
        return StaffPreview.objects.filter(draft=secret, player=player).exists()
    return SetAccess.objects.filter(player=player, puzzle_set=secret.puzzle_set_id).exists()


def test_play_origin(run: Run) -> Draft | None:
    """The set that the run is a test play of, unless that has been deleted."""
    return run.puzzle_set.draft if run.mode == Mode.TEST else None
