"""Who reaches which page. Every route of the admin is tried, so a new one cannot be forgotten."""

import re

import pytest
from django.test import Client

from games.accounts.models import Player
from games.admin import staff_site
from games.curation.actions.drafts import start_test
from games.curation.actions.scheduling import schedule
from games.curation.models import StaffPreview
from games.dailies.actions.days import today
from games.dailies.models import Event, SetAccess
from games.moderation.actions.reports import report
from games.moderation.models import Decision
from tests.support.pages import visiting_as
from tests.support.play import account, play, play_daily
from tests.support.staff import TODAY, TOMORROW, curator, ranks, titled_keys


@pytest.fixture
def urls(draft):
    """The address of every page, by its section, each about something that exists."""
    schedule(draft, TOMORROW)
    run = play_daily(account("Petra"), solve=2)
    filed = report(account("Rita"), run.player, None, "Rude")
    keys = {"draft": draft.pk, "run": run.pk, "report": filed.pk, **titled_keys(run.player)}
    found = {}
    for model, section in staff_site._registry.items():
        name = model._meta.model_name
        if model._meta.app_label != "games":
            continue
        for route in section.get_urls():
            pk = keys.get(route.name) or keys.get(name, run.player_id)
            values = {"pk": pk, "game": "tower", "on": TOMORROW, "number": 1, "option": "ban"}
            tail = re.sub(r"<\w+:(\w+)>", r"{\1}", str(route.pattern)).format(**values)
            found[f"/admin/games/{name}/{tail}"] = name
    return found


def statuses(client, urls):
    return {
        response.status_code
        for url in urls
        for response in (
            client.get(url, follow=True),
            client.post(url, {"reason": "Because", "look": ""}, follow=True),
        )
    }


def within(urls, *sections):
    return [url for url, section in urls.items() if section in sections]


def test_a_player_reaches_nothing(urls):
    assert statuses(visiting_as(account("Player")), ["/admin/", *urls]) == {403}


def test_a_stranger_is_sent_to_sign_in(urls):
    for url in urls:
        assert Client().get(url, follow=True).redirect_chain[-1][0] == f"/sign-in?next={url}"


def test_a_curator_cannot_ban_or_reach_any_moderation(curating, urls):
    assert statuses(
        curating, within(urls, "run", "report", "player", "decision", "look", "staffpreview")
    ) == {403}
    assert not Player.objects.filter(is_banned=True).exists()


def test_a_moderator_cannot_see_coming_sets(moderating, urls):
    calendar = "/admin/games/day/"
    assert statuses(
        moderating, set(within(urls, "draft", "day", "look", "staffpreview")) - {calendar}
    ) == {403}
    assert "Winter" not in moderating.get(calendar).text
    assert "data-puzzle" not in moderating.post(f"{calendar}tower/{TODAY}/", {"look": ""}).text


def test_a_moderator_cannot_run_events_or_see_their_secret_sets(moderating, urls):
    page = f"/admin/games/event/{Event.objects.get().pk}/"
    others = set(within(urls, "event", "series")) - {"/admin/games/event/", page}
    assert statuses(moderating, others) == {403}
    assert "secret until the event closes" in moderating.post(page, {"look": ""}).text
    assert not SetAccess.objects.filter(puzzle_set__event__isnull=False).exists()


def test_a_moderator_cannot_see_a_coming_set_through_a_test_run(moderating, cora, draft):
    run = play(start_test(cora, draft), solve=2)
    assert moderating.get(f"/admin/games/run/{run.pk}/").status_code == 404


def test_only_an_admin_gives_roles_and_password_links(moderating, urls):
    guarded = [url for url in urls if url.endswith(("/roles/", "/password/"))]
    assert statuses(moderating, [*guarded, "/admin/auth/group/"]) == {403}
    assert not Decision.objects.exists()


def test_no_page_shows_even_an_admin_a_secret_without_the_warning(urls):
    admin = Player.objects.create_superuser("Ada", "unused")
    client, day = visiting_as(admin), today("tower")
    for url in [
        *urls,
        f"/admin/games/day/tower/{TODAY}/",
        f"/admin/games/day/tower/{TODAY}/export/",
    ]:
        response = client.get(url, follow=True)
        assert response.status_code in (200, 405), url
        assert not re.search(r"(&quot;|\")goal|[0-9a-f]{64}", response.text), url
    assert not SetAccess.objects.filter(player=admin, puzzle_set=day.puzzle_set).exists()
    assert ranks(admin)


@pytest.mark.parametrize(
    "query", ["draft/?puzzles__0__par=2", "run/?log__contains=m", "player/?password__startswith=m"]
)
def test_a_list_cannot_be_filtered_by_a_secret(api, query):
    client = visiting_as(Player.objects.create_superuser("Ada", "unused"))
    assert client.get(f"/admin/games/{query}").status_code == 400


@pytest.mark.parametrize("form", ["change", "delete"])
def test_a_day_has_no_stock_forms(api, form):
    client = visiting_as(Player.objects.create_superuser("Ada", "unused"))
    day = today("tower")
    assert client.post(f"/admin/games/day/{day.pk}/{form}/", {"post": "yes"}).status_code == 404
    assert today("tower").commitment == day.commitment


def test_a_look_at_today_is_warned_of_logged_and_costs_the_rank(curating, cora):
    url = f"/admin/games/day/tower/{TODAY}/"
    assert "you will not rank on 25 December" in curating.get(url).text
    assert curating.post(url, {"look": ""}).text.count("data-puzzle") == 60
    assert StaffPreview.objects.get(player=cora).subject == f"The set of {TODAY}"
    assert not ranks(cora)


def test_another_curators_set_is_behind_the_warning(draft):
    reader = curator("Reader")
    client, url = visiting_as(reader), f"/admin/games/draft/{draft.pk}/"
    for action in ("copy/", "test/1/", "edit/", "schedule/"):
        assert "Before you look" in client.post(url + action).text
    assert not reader.looks.exists()
    assert "data-puzzle" in client.post(f"{url}look/", follow=True).text
    assert reader.looks.get().draft == draft


def test_a_replay_of_today_is_behind_the_warning_until_the_day_closes(moderating, clock):
    url = f"/admin/games/run/{play_daily(account('Petra'), solve=2).pk}/"
    assert "review-data" not in moderating.get(url).text
    clock.shift(2 * 24 * 3600)
    assert "review-data" in moderating.get(url).text
    assert not StaffPreview.objects.exists()
