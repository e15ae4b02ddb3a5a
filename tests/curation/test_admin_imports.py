import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.curation.models import Draft
from solvers.notations import MAX_BYTES, export
from tests.solvers.support import DIE
from tests.support.staff import TOWERS, sample

IMPORT = "/admin/games/draft/import/"


def upload(client, content, game="tower", **fields):
    return client.post(IMPORT, {"game": game, "file": SimpleUploadedFile("a", content), **fields})


def saved(client, preview, title=""):
    assert not Draft.objects.filter(title=title).exists()
    client.post(f"{IMPORT}save/", {**preview.context["form"].initial, "title": title})
    return [draft.puzzles for draft in Draft.objects.filter(title__startswith=title).order_by("pk")]


@pytest.mark.parametrize(
    ("game", "name", "pars"),
    [
        ("tower", "pebl.csv", [2, 2, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5]),
        ("tower", "jspsych.json", [2, 3, 4]),
        ("tower", "codes.txt", [4, 5, 5, 6, 6, 6]),
        ("die", "die.txt", [23, 21]),
    ],
)
def test_each_sample_is_previewed_and_then_saved(curating, game, name, pars):
    preview = upload(curating, sample(name).read_bytes(), game)
    assert preview.text.count("data-puzzle") == len(pars)
    assert ("The stated par is 3, but par is 4" in preview.text) == (name == "jspsych.json")
    [puzzles] = saved(curating, preview)
    assert [puzzle["par"] for puzzle in puzzles] == pars


def test_every_bad_row_is_named_at_once(curating):
    page = upload(curating, sample("bad.jsonl").read_bytes())
    assert all(f"Line {number}:" in page.text for number in (1, 2, 3, 4))
    assert not Draft.objects.exists()


def test_a_spreadsheets_file_gives_the_same_set_as_a_clean_paste(curating):
    clean = "startconf,endconf,shortest\n|21|3||,|2|1|3|,2\n"
    messy = "My set\r\n\r\nStartConf; EndConf ;Shortest\r\n|21|3||;|2|1|3|;2.0\r\n".encode("utf-16")
    pasted = saved(curating, curating.post(IMPORT, {"game": "tower", "text": clean}), "Pasted")
    assert saved(curating, upload(curating, messy), "Uploaded") == pasted


def test_the_heights_can_be_given(curating):
    preview = upload(curating, b"startconf,endconf\n|21|3||,|2|1|3|\n", heights="5,5,5")
    assert saved(curating, preview)[0][0]["heights"] == [5, 5, 5]


def test_an_export_imports_back_unchanged(curating, draft):
    exported = curating.get(f"/admin/games/draft/{draft.pk}/export/").content
    assert saved(curating, upload(curating, exported), "Again") == [TOWERS]


def test_more_than_two_hundred_sets_are_refused(curating):
    page = upload(curating, export([DIE] * 1001).encode(), "die")
    assert "more than 1,000 puzzles" in page.text


def test_a_long_file_becomes_several_sets(curating):
    preview = upload(curating, export(TOWERS * 16).encode())
    assert list(map(len, saved(curating, preview, "Long"))) == [60, 4]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"x" * (MAX_BYTES + 1), "2 MB"), (b"hello", "notations")],
    ids=["empty", "large", "unknown"],
)
def test_a_bad_file_is_explained(curating, content, cause):
    [problem] = upload(curating, content).context["reading"].problems
    assert cause in problem.cause


def test_neither_a_file_nor_a_paste_is_explained(curating):
    assert "one of the two" in curating.post(IMPORT, {"game": "tower"}).text


def test_saving_checks_the_puzzles_again(curating):
    page = curating.post(f"{IMPORT}save/", {"game": "tower", "puzzles": '[{"heights": 1}]'})
    assert "Nothing was saved" in page.text
    assert not Draft.objects.exists()
