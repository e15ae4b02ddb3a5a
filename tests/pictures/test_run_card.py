"""What a run's card shows, read from its SVG."""

import re
import struct
from datetime import timedelta
from xml.etree import ElementTree

import pytest
from django.utils import translation

from frontend.pictures.cards import card
from frontend.pictures.run_card import run_card
from games.curation.actions.scheduling import schedule
from games.engine.rules import GAMES
from games.pictures.drawing import to_png
from games.races.actions.ghosts import race_any_ghost
from games.runs.actions.starting import start_archive, start_practice
from games.runs.models import Run
from games.training.actions.starting import start_training
from tests.support.leaderboards import TODAY
from tests.support.play import account, play, play_daily, reveal
from tests.support.staff import TOMORROW, draft_by

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def alice(api):
    return account("Alice")


def shown(run):
    """The card's figures, its icons and its tiles. It must also be fit to draw."""
    svg = run_card(Run.objects.get(pk=run.pk))
    root = ElementTree.fromstring(svg)
    used = [each.get("href").removeprefix("#") for each in root.iter(f"{SVG}use")]
    ids = [each.get("id") for each in root.iter()]
    assert {ids.count(name) for name in used} == {1}
    assert not re.search(r'="(None)?"', svg), "A colour or a length is missing."
    png = to_png(svg)
    assert struct.unpack(">II", png[16:24]) == (1200, 630)
    assert len(png) < 80_000
    return (
        [each.text for each in root.iter(f"{SVG}text")],
        [name for name in used if name in ("again", "flag", "target")],
        [name.removeprefix("tile-") for name in used if name.startswith("tile-")],
    )


def test_a_daily_has_its_date_score_time_and_how_each_puzzle_went(alice):
    run = play_daily(alice, solve=2, skip=3)
    assert shown(run) == (["2026-12-25", "4", "0:02.0"], [], ["par"] * 2 + ["lost"] * 3)


def test_a_card_is_the_same_in_every_language(alice, settings):
    run = Run.objects.get(pk=play_daily(alice, solve=2, skip=3).pk)
    english = run_card(run)
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            assert run_card(run) == english


def test_from_sixty_tiles_to_one(alice):
    figures, _, tiles = shown(play_daily(alice, solve=60, move_ms=120))
    assert (figures[1:], tiles) == (["532", "1:03.8"], ["par"] * 60)
    resigned = play(reveal(play_daily(account("Cat"), solve=19, skip=2, resign=False)))
    _, _, tiles = shown(resigned)
    assert tiles == ["par"] * 19 + ["lost", "lost", "left"]
    assert shown(play_daily(account("Bob"), skip=1)) == (["2026-12-25", "0"], [], ["lost"])


def test_moves_over_par_have_a_sign_and_no_puzzles_count_is_told(alice):
    figures, _, tiles = shown(play_daily(alice, "die", solve=5, detours=2))
    assert (len(figures), figures[1], tiles) == (3, "+4", ["over"] + ["par"] * 4)
    assert shown(play_daily(account("Bob"), "die", solve=5))[0][1] == "±0"


def test_no_other_mode_can_pass_for_a_daily(alice, clock):
    play_daily(alice, solve=1)
    clock.shift(timedelta(days=1))
    archive = play(start_archive(alice, "tower", TODAY), solve=1)
    assert shown(archive) == (["2026-12-25", "2", "0:01.0"], ["again"], ["par"])
    practice = play(start_practice(alice, "tower", 23), solve=1)
    assert shown(practice) == (["8", "0:04.0"], ["again"], ["par"])
    training = play(start_training(alice, "tower"), solve=2, skip=1)
    assert shown(training) == (["2/3"], ["target"], ["par", "par", "lost"])
    figures, icons, _ = shown(play(race_any_ghost(alice, "die"), solve=2))
    assert (figures[0], icons) == ("2/5", ["flag"])


def test_a_curated_sets_tiles_wait_until_it_is_public(alice, clock):
    schedule(draft_by(account("Cora")), TOMORROW)
    clock.shift(timedelta(days=1))
    run = play_daily(alice, solve=1, skip=1)
    figures, _, tiles = shown(run)
    assert tiles == []
    clock.shift(timedelta(days=1))
    assert shown(run) == (figures, [], ["par", "lost"])


def test_each_game_has_its_own_colour_and_emblem_and_any_other_the_sites(toy):
    def look(game):
        root = ElementTree.fromstring(card("pictures/card.svg", game))
        emblem = root.find(f".//{SVG}symbol[@id='emblem']")
        return root.find(f"{SVG}rect").get("fill"), ElementTree.tostring(emblem)

    looks = [look(game) for game in GAMES]
    assert [len(set(each)) for each in zip(*looks, strict=True)] == [len(GAMES)] * 2
    assert look(toy.name) == look("")


def test_a_third_game_needs_nothing_of_its_own(alice, toy):
    figures, _, tiles = shown(play_daily(alice, toy.name, solve=2))
    assert (figures[1], tiles) == ("2", ["par", "par"])


def test_the_same_result_on_other_puzzles_by_another_player_is_the_same_card(alice):
    runs = [
        play(start_practice(each, "tower"), solve=4, skip=1) for each in (alice, account("Bob"))
    ]
    assert runs[0].puzzle_set.puzzles != runs[1].puzzle_set.puzzles
    assert run_card(runs[0]) == run_card(runs[1])


def test_the_font_has_a_shape_of_its_own_for_each_figure():
    def drawn(text):
        return to_png(
            f'<svg xmlns="{SVG[1:-1]}" width="40" height="40"><text y="30" font-size="30">'
            f"{text}</text></svg>"
        )

    figures = "0123456789+-−–±:./%#"
    assert len({drawn(each) for each in [*figures, "A"]}) == len(figures) + 1
    assert drawn("A") == drawn("B"), "A system font has been used."
