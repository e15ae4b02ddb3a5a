"""What an owner may see of their league. The caller has checked that the viewer is one."""

import re
from collections.abc import Sequence
from hashlib import sha256
from unicodedata import normalize

from django.core.cache import cache
from django.db.models import Count, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.dailies.models import Day, Event, PuzzleSet
from games.errors import ConflictError, NotFoundError
from games.gradebook.book import Column, Gradebook, Member, Note
from games.gradebook.models import Opening
from games.gradebook.selection import Kind, Selection
from games.gradebook.signals import Judge, last_judge_wanted
from games.gradebook.studying import Log, PuzzleFigures, studier, study_puzzles
from games.infra.batching import batches
from games.infra.clock import to_ms
from games.infra.signals import ask
from games.infra.text import fold_case
from games.leagues.models import League
from games.leagues.queries import owner_of
from games.runs.models import Run, Verdict
from games.runs.queries.runs import RUN_ID
from games.trust.models import Hold

_RUNS_A_QUERY = 500
_KEPT_SECONDS = 24 * 60 * 60


def members_in_order(league: League) -> list[Member]:
    """By name, with the owners last."""
    memberships = league.memberships.filter(player__is_banned=False).order_by("pk")
    rows = memberships.values_list(
        "player", "listed_name", "player__name", "is_co_owner", "joined_at"
    )
    owner = owner_of(league)
    members = [
        Member(pk, account, listed, is_co_owner or (owner is not None and pk == owner.pk), joined)
        for pk, listed, account, is_co_owner, joined in rows
    ]
    return sorted(members, key=lambda member: (member.is_owner, _alphabetical(member.name)))


def _alphabetical(name: str) -> list[str]:
    """Accents count only in a tie, and Pupil 2 comes before Pupil 10."""
    padded = re.sub("[0-9]+", lambda digits: digits[0].zfill(9), fold_case(name))
    return [re.sub("[\u0300-\u036f]", "", normalize("NFD", padded)), padded]


def selected_contests(league: League, selection: Selection) -> list[Day | Event]:
    """The events that have opened, and then the dailies. The latest of each is first."""
    now = timezone.now()
    events = league.events.filter(game__in=selection.games, opens_at__lte=now)
    if (event_id := selection.event_id) is not None:
        if re.fullmatch("[0-9a-f]+", event_id) and (one := league.events.filter(pk=event_id)):
            return list(one)
        raise NotFoundError(_("This league has no such event."))
    if selection.first:
        events = events.filter(closes_at__date__gte=selection.first)
    if selection.last:
        events = events.filter(opens_at__date__lte=selection.last)
    days = Day.objects.filter(
        game__in=selection.games, date__range=selection.daily_dates(), opens_at__lte=now
    ).filter(ends_at__gt=league.created_at)
    return [
        *(() if selection.kind is Kind.DAILIES else events.order_by("-opens_at", "-created_at")),
        *(days.order_by("-date", "-game") if selection.has_dailies else ()),
    ]


def columns_for(viewer: Player, contests: Sequence[Day | Event]) -> list[Column]:
    sets = PuzzleSet.objects.filter(pk__in=[contest.puzzle_set_id for contest in contests])
    public = sets.filter(public_at__lte=timezone.now()).values_list("pk", flat=True)
    opened = Opening.objects.filter(player=viewer).values_list("event__puzzle_set", flat=True)
    disclosed = {*public, *opened}
    return [Column(contest, contest.puzzle_set_id in disclosed) for contest in contests]


def is_disclosed(event: Event, owner: Player) -> bool:
    return columns_for(owner, [event])[0].is_disclosed


def puzzle_figures(book: Gradebook, column: Column) -> list[PuzzleFigures] | None:
    """None while the set is secret. A removed run is left out, as is one that knew the set."""
    if not column.is_disclosed:
        return None
    run_ids = sorted(
        mark.run_id
        for _member, mark in book.marks_in(column)
        if mark.run_id and not {Note.REMOVED, Note.UNRANKED} & set(mark.notes)
    )
    if not run_ids:
        return []
    # An ended run never changes, so figures that are kept under their runs are never stale.
    key = f"gradebook:{sha256(''.join(run_ids).encode()).hexdigest()}"
    figures: list[PuzzleFigures] | None = cache.get(key)
    if figures is None:
        figures = studier.run(study_puzzles, list(logs_of(run_ids).values()))
        cache.set(key, figures, _KEPT_SECONDS)
    return figures


def logs_of(run_ids: Sequence[str]) -> dict[str, Log]:
    fields = ("pk", "game", "puzzle_set", "clock_percent", "begins_at", "closes_at", "log")
    rows = [
        row
        for batch in batches(run_ids, _RUNS_A_QUERY)
        for row in Run.objects.filter(pk__in=batch).order_by("pk").values_list(*fields)
    ]
    sets = PuzzleSet.objects.filter(pk__in={row[2] for row in rows})
    puzzles = dict(sets.values_list("pk", "puzzles"))
    return {
        pk: Log(pk, game, puzzles[set_id], clock, to_ms(begins), closes and to_ms(closes), text)
        for pk, game, set_id, clock, begins, closes, text in rows
    }


def log_lines_in(run_ids: Sequence[str]) -> int:
    """About how many moves the runs have, without reading them."""
    return sum(
        Run.objects.filter(pk__in=batch).aggregate(lines=Sum("seq", default=0))["lines"]
        for batch in batches(run_ids, _RUNS_A_QUERY)
    )


def events_with_held_runs(league: League, owner: Player) -> QuerySet[Event]:
    """Each has `held`, the number of other members' runs in it that wait."""
    held = Run.objects.filter(
        verdict=Verdict.HELD, event__league=league, player__in=league.player_ids()
    )
    held = held.filter(player__is_banned=False).exclude(player=owner)
    return league.events.filter(runs__in=held).annotate(held=Count("runs")).order_by("-opens_at")


def members_run(event: Event, run_id: str) -> Run:
    """The ended run of a member of the event's league."""
    runs = event.runs.filter(counting=True, player__memberships__league=event.league_id)
    runs = runs.filter(player__is_banned=False).exclude(ended_at=None).select_related("player")
    if RUN_ID.fullmatch(run_id) and (run := runs.filter(pk=run_id).first()):
        return run
    raise NotFoundError(_("No member of the league has ended such a run in this event."))


def findings_of(run: Run) -> list[str]:
    """Why it was held. They speak of its puzzles, so they are as secret as its moves."""
    hold = Hold.objects.filter(run=run).first()
    return hold.sentences if hold else []


def judging_obstacle(run: Run, owner: Player) -> ConflictError | None:
    judges = ask(last_judge_wanted, Run, run=run)
    if Judge.MODERATOR in judges:
        return ConflictError(_("A moderator of the site has decided on this run."), "moderated")
    if run.verdict != Verdict.HELD and Judge.OWNER not in judges:
        return ConflictError(_("This run is not held, so there is nothing to judge."), "not_held")
    if run.player_id == owner.pk:
        return ConflictError(_("Nobody judges their own run. Ask another owner."), "own_run")
    return None
