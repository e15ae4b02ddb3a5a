import pytest

from games.errors import BadInputError
from games.leagues.actions import create_league
from games.rosters.actions.pupils import correct_name
from games.site.actions.settings import set_identity
from games.words.actions import list_words
from tests.rosters.support import pupils_of
from tests.support.pages import visiting_as, words
from tests.support.play import account

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_a_teacher_is_told_the_line_and_goes_on_with_the_others():
    teacher = account("Ada")
    league, client = create_league(teacher, "7B"), visiting_as(teacher)
    pasted, path = {"names": "Anna Staff\n\nSh1t Head\nAna L."}, f"/leagues/{league.pk}/roster"
    page = client.post(f"{path}/read", pasted)
    assert "Sh1t Head Line 3 has a word that this site does not allow" in words(page)
    forced = client.post(f"{path}/add", {**pasted, "pupil": ["Ana L.", "Sh1t Head"]})
    assert "“Sh1t Head” has a word" in words(forced)
    client.post(f"{path}/add", {**pasted, "pupil": page.context["ticked"]})
    assert sorted(league.listed_names().values()) == ["Ana L.", "Anna Staff"]


def test_a_listed_name_can_be_kept_but_not_corrected_to_a_refused_one():
    teacher = account("Ada")
    league = create_league(teacher, "7B")
    [pupil] = pupils_of(league, teacher, "Zork")
    list_words(["zork"], "refused")
    correct_name(league, pupil.pk, "Zork", teacher)
    with pytest.raises(BadInputError, match="does not allow"):
        correct_name(league, pupil.pk, "Zork Lee", teacher)


def test_the_sites_own_name_is_reserved_once_the_host_has_chosen_it(
    django_capture_on_commit_callbacks,
):
    account("Oak Hill Crew")
    with django_capture_on_commit_callbacks(execute=True):
        set_identity("Oak Hill", "")
    with pytest.raises(BadInputError, match="own staff"):
        account("OakHill Team")
