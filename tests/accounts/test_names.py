from urllib.parse import quote, urljoin

import pytest
from django.core.exceptions import ValidationError
from django.urls import resolve, reverse
from hypothesis import given
from hypothesis import strategies as st

from games.accounts.models import Player
from games.accounts.names import clean_name, name_key
from games.errors import BadInputError

ORDINARY = [
    *("Alice", "Zoë", "さくら", "Al", "x" * 20, "O'Brien", "Anne-Marie", "j.doe", "bot_7", "42"),
    *("Nguyễn Văn An", "Łukasz", "İpek", "Наташа", "Νίκος", "Արամ", "გიორგი", "דוד", "محمد"),
    *("علی\u200cرضا", "प्रिया", "ශ්\u200dරී ලංකා", "தமிழ்", "김민준", "李雷", "ルーシー・山田", "ሰላም"),
    *("さくらchan", "བསོད་ནམས", "Adminton", "Guesthouse", "demon"),
]


@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_names_in_any_script_work(name):
    assert clean_name(name) == name


def test_ordinary_names_are_told_apart():
    names = [*ORDINARY, "Zoe", "Alicia", "Dan", "Dav", "p-1-12", "p-11-2"]
    assert len({name_key(name) for name in names}) == len(names)


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        *[("Alice", twin) for twin in ("alice", "ALICE", "AIice", "A1ice", "Аlice", "Ａｌｉｃｅ")],
        *[("Alice", twin) for twin in ("alice\u200b", "Al\u00adice", "𝐀lice", " alice_")],
        ("Zoë", "Zoe\u0308"),
        ("Bob", "ВОВ"),
        ("Bob", "B0B"),
        ("Anna", "ΑΝΝΑ"),
        ("Tom", "Torn"),
        ("Tom", "ТОМ"),
        ("Straße", "STRASSE"),
        ("Νίκος", "ΝΊΚΟΣ"),
        ("Mary Ann", "mary_ann"),
        ("ルーシー", "ル一シ一"),
    ],
)
def test_look_alikes_are_one_name(name, twin):
    assert name_key(name) == name_key(twin)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        *[(name, "2 to 20") for name in ("", "a", "  a  ", "x" * 21, "e\u0301")],
        *[
            (name, "invisible")
            for name in ("alice\u200b", "a\u200db", "a\u3164", "a\u202eb", "a\0")
        ],
        *[(name, "cannot hold “") for name in ("<b>x</b>", "=1+1", "a/b", "a?b", "a%20b", "a🙂")],
        *[(name, "starts and ends") for name in ("-1", "..", "__", "a.", "'a")],
        *[(name, "accents") for name in ("\u0301ab", "ax\u0301\u0302\u0303\u0304\u0305")],
        *[(name, "reserved") for name in ("admin", "ADMIN", "adrnin", "Adm1n", "Fewest Team")],
        *[(name, "reserved") for name in ("guest-1", "Guest_1", "demo-7", "renamed-1")],
        ("Аlice", "mix Latin and Cyrillic"),
        ("a  b", "two spaces"),
    ],
)
def test_a_refusal_gives_its_reason(name, reason):
    with pytest.raises(BadInputError, match=reason):
        clean_name(name)


def test_a_host_may_take_a_reserved_name_but_not_an_unsafe_one():
    field = Player._meta.get_field("name")
    assert field.clean("admin", None) == "admin"
    with pytest.raises(ValidationError, match="cannot hold"):
        field.clean("a/b", None)


def test_length_counts_what_reads_as_one_character():
    assert clean_name("कि" * 20)
    with pytest.raises(BadInputError):
        clean_name("कि" * 21)


def test_keys_stay_as_they_are_stored():
    """If new confusables data moves these, stored keys need rewriting or sign-in will fail."""
    keys = [name_key(name) for name in ("Alice", "demo-10", "Наташа", "さくら")]
    assert keys == ["allce", "derno-lo", "hataшa", "さ❬ら"]


@given(st.text(st.characters(), max_size=30))
def test_any_text_has_a_key_that_a_database_can_hold(text):
    assert b"\0" not in name_key(text).encode()


@given(st.text(st.characters(categories=["L", "Nd", "M"]) | st.sampled_from(" ._-'/%"), max_size=4))
def test_an_accepted_name_is_stable_and_safe_in_a_url(text):
    try:
        name = clean_name(text)
    except BadInputError:
        return
    assert clean_name(name) == name
    assert resolve(f"/players/{name}").kwargs == {"name": name}
    assert urljoin("http://site/", reverse("profile", args=[name])).endswith(quote(name, "'"))
