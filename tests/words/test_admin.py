import pytest

from games.accounts.models import Player
from games.words.models import MOST_WORDS, ListedWord
from tests.support.api import PASSWORD
from tests.support.pages import visiting_as, words

PAGE = "/admin/words/"


@pytest.fixture
def hosting(api):
    return visiting_as(Player.objects.create_superuser("Host", PASSWORD))


def add(client, text, treatment):
    return client.post(PAGE, {"words": text, "treatment": treatment}, follow=True)


def passing(client, *names):
    return [name for name in names if "passes the" in client.get(PAGE, {"name": name}).text]


def test_the_host_adds_words_which_are_found_in_disguise(hosting, api):
    add(hosting, "\ufeffZork\r\n\r\n  grue\u00a0food \r\n1488\r\ndick", "refused")
    add(hosting, "blorp", "anywhere")
    refused = ["z0rk", "ZORK99", "bigzork", "Grue_Food", "Al 1488", "Dick", "xbl0rpx"]
    assert passing(hosting, *refused, "Zorkin", "Grue", "21488") == ["Zorkin", "Grue", "21488"]
    assert api.post("/players", {"name": "z0rk", "password": PASSWORD}).status_code == 400


def test_the_host_allows_a_word_or_a_whole_name_but_not_its_disguises(hosting, api):
    add(hosting, "Kike\nAnna Staff", "allowed")
    names = ["KIKE Pérez", "anna staff", "k1ke", "Kike shit", "Bob Staff"]
    assert passing(hosting, *names) == names[:2]
    assert api.sign_up("Kike").token


def test_a_word_has_one_treatment_and_a_stale_button_removes_nothing(hosting):
    add(hosting, "zork", "allowed")
    stale = f"{PAGE}{ListedWord.objects.get().pk}/remove/"
    assert "Refused as words ZORK Remove" in words(add(hosting, "ZORK", "refused"))
    assert "Nothing was done" in words(hosting.post(stale, follow=True))
    assert passing(hosting, "zork") == []
    hosting.post(f"{PAGE}{ListedWord.objects.get().pk}/remove/")
    assert passing(hosting, "zork") == ["zork"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("zork\n\n?!", "Line 3 has no word"),
        ("zork\n" + "x" * 61, "line 2 is 1 to 60"),
        ("zork\n" * (MOST_WORDS + 1), "2,000 words"),
    ],
    ids=range(3),
)
def test_a_bad_line_is_named_and_nothing_is_saved_or_lost(hosting, text, cause):
    page = add(hosting, text, "refused")
    assert cause in words(page)
    assert text in page.text
    assert not ListedWord.objects.exists()


def test_a_moderator_cannot_change_the_list(moderating):
    assert add(moderating, "zork", "refused").status_code == 403
