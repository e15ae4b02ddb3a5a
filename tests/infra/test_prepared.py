from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import Count
from django.utils import timezone

from games.accounts.actions.players import create_guest
from games.accounts.models import Player, Token
from games.infra.clock import now_ms
from games.infra.prepared import Prepared
from games.runs.actions.starting import start_daily
from games.runs.models import Run


def test_a_query_is_built_once_and_answers_as_the_orm_does(db, clock):
    builds = []

    def runs_of(player_ids, game, before):
        builds.append(game)
        runs = Run.objects.filter(player__in=player_ids, game=game, begins_at__lt=before)
        return runs.order_by("pk")

    players = [create_guest() for _ in range(3)]
    for player in players:
        start_daily(player, "tower")
    prepared, soon = Prepared(runs_of), timezone.now() + timedelta(seconds=1)
    ids = [player.pk for player in players]
    cases = [(ids[:2], "tower", soon), (ids[1:], "tower", soon), (ids[1:], "die", soon)]
    cases.append((ids[1:], "tower", soon - timedelta(hours=1)))

    answers = [prepared(*case) for case in cases]

    assert len(builds) == 1
    assert [len(runs) for runs in answers] == [2, 2, 0, 0]
    assert answers == [list(runs_of(*case)) for case in cases]
    stored = Run.objects.get(pk=answers[0][0].pk)
    for field in Run._meta.concrete_fields:
        assert repr(getattr(answers[0][0], field.attname)) == repr(getattr(stored, field.attname))


def test_lists_of_any_length_and_text_of_any_kind_stay_values(db):
    names = Prepared(lambda names: Player.objects.filter(name__in=names).values_list("name"))
    guest = create_guest()
    assert names([]) == []
    assert names(["') OR 1=1 --", "%s"]) == []
    assert names.first(["nobody", guest.name, "else"]) == (guest.name,)


def test_a_query_whose_rows_it_could_not_rebuild_is_refused():
    with pytest.raises(TypeError, match="models' fields"):
        Prepared(lambda: Player.objects.annotate(n=Count("runs")))()


def test_related_rows_come_in_the_same_query(db, clock, django_assert_num_queries):
    run, _ = start_daily(create_guest(), "tower")
    runs = Prepared(
        lambda pk: Run.objects.filter(pk=pk).select_related("day", "event").defer("log")
    )

    with django_assert_num_queries(1):
        found = runs.first(run.pk)
        assert (found.day.closes_at, found.event) == (run.day.closes_at, None)
    assert found.get_deferred_fields() == {"log"}


def test_a_keyword_argument_shapes_the_query(db):
    guests = [create_guest() for _ in range(3)]
    first = Prepared(
        lambda least, *, most: Player.objects.filter(pk__gte=least).order_by("pk")[:most]
    )
    assert [first(0, most=most) for most in (1, 3, 1)] == [guests[:1], guests, guests[:1]]


@pytest.mark.skipif(connection.vendor != "postgresql", reason="It needs PostgreSQL.")
def test_postgresql_keeps_the_plan_of_a_query_that_comes_again(db):
    named = Prepared(lambda label: Token.objects.filter(label=label).values_list("label"))
    for _ in range(4):
        assert named("none") == []
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement FROM pg_prepared_statements")
        assert any('"games_token"."label" = ($1)' in sql for (sql,) in cursor.fetchall())


def test_an_empty_list_or_none_means_what_it_does_to_the_orm(db):
    guest = create_guest()
    others = Prepared(lambda player_ids: Player.objects.exclude(pk__in=player_ids))
    assert others([guest.pk]) == []
    assert others([]) == [guest]
    assert Prepared(lambda when: Player.objects.filter(last_login=when))(None) == [guest]


@pytest.mark.parametrize(
    "build",
    [
        lambda: Run.objects.filter(begins_at__lt=timezone.now()),
        lambda: Run.objects.filter(day__date=timezone.localdate()),
        lambda: Run.objects.filter(due_ms__lt=now_ms()),
        lambda: Player.objects.filter(pk__in=Run.objects.filter(due_ms=now_ms()).values("player")),
    ],
)
def test_a_query_that_would_freeze_the_present_is_refused(db, build):
    with pytest.raises(TypeError, match="must be a slot"):
        Prepared(build)()
