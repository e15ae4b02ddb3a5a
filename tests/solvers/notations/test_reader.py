import json
import random

import pytest

from solvers import die, tower
from solvers.notations import MAX_BYTES, export, read_puzzles
from solvers.search import replay
from tests.solvers.notations.examples import CODES, FILES, GRID, PEBL, problems, results
from tests.solvers.support import DIE, TOWER, seed

LINE = json.dumps(TOWER)

WAYS_TO_SAVE = {
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 LE with no mark": lambda text: text.encode("utf-16-le"),
    "UTF-16 BE with no mark": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "pasted with a mark": lambda text: "\ufeff" + text,
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "classic Mac line ends": lambda text: text.replace("\n", "\r"),
    "blank rows": lambda text: "\n" + text.replace("\n", "\n\n"),
    "stray spaces": lambda text: " " + text.replace("\n", " \n\t ").replace(",", " , "),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "UTF-8 with zero-width spaces": lambda text: text.replace("\n", "\u200b\n").encode(),
    "in a Markdown fence": lambda text: f"```text\n{text}\n```\n",
    "capitals": str.upper,
    "no last line end": str.rstrip,
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("way", WAYS_TO_SAVE)
def test_a_file_reads_the_same_however_it_was_saved(name, way):
    solver, text = FILES[name]
    clean = results(read_puzzles(solver, text.encode()))
    assert len(clean) == 2
    assert results(read_puzzles(solver, WAYS_TO_SAVE[way](text))) == clean


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("cp1250", "Łatwe zadania"),
        ("cp1251", "Задачи на неделю"),
        ("cp1252", "Größe – “leicht”"),
        ("cp1253", "Προβλήματα"),
        ("cp932", "問題セット"),
        ("gbk", "第一周题目"),
    ],
)
@pytest.mark.parametrize("name", FILES)
def test_a_title_in_a_windows_code_page_changes_no_puzzle(name, encoding, title):
    solver, text = FILES[name]
    content = f"# {title}\n{text}".replace("\n", "\r\n").encode(encoding)
    assert results(read_puzzles(solver, content)) == results(read_puzzles(solver, text))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("solver", "text"),
    [
        (tower, CODES.replace("-", " – ")),
        (die, GRID.replace("...", "…")),
        (die, FILES["grids"][1].replace(" ", "\xa0")),
    ],
)
def test_a_word_processors_punctuation_is_not_taken_for_letters(solver, text, encoding):
    assert results(read_puzzles(solver, text.encode(encoding))) == results(
        read_puzzles(solver, text)
    )


@pytest.mark.parametrize("solver", [tower, die])
def test_an_export_reads_back_unchanged(solver):
    puzzles = solver.generate(seed(0), solver.GENERATOR)
    assert results(read_puzzles(solver, export(puzzles))) == [
        (each, each["par"]) for each in puzzles
    ]
    assert json.loads(export(puzzles)) == puzzles


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(TOWER, indent=2),
        json.dumps({"day": "2026-12-25", "puzzles": [TOWER]}),
        json.dumps({"puzzle": TOWER, "par": 1, "solution": ["01"], "stated_par": None}),
        LINE.replace("1", "1.0"),
        LINE.replace("1", '"1"'),
        f"[{LINE},]",
        f"// Warm-up\n[{LINE}]",
        json.dumps({**TOWER, "par": "1", "title": "Easy"}),
    ],
)
def test_own_json_is_read_in_the_shapes_that_tools_give_it(text):
    assert results(read_puzzles(tower, text)) == [(TOWER, 1)]


def test_a_broken_line_costs_none_of_the_others():
    reading = read_puzzles(tower, f'{{"heights": [\n{LINE}\n\nnonsense\n[1]\n{LINE}\n')
    assert [solved.place for solved in reading.puzzles] == ["line 2", "line 6"]
    assert [problem.place for problem in reading.problems] == ["line 1", "line 4", "line 5"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "The file is empty."),
        (" \n,,\n", "The file is empty."),
        ("[]", "The file holds no puzzles."),
        ("Dear curator", "none of this game's notations"),
        (b"PK\x03\x04\x14\x00", "Save it as CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        pytest.param(bytes(range(255)), "not text", id="no encoding fits"),
        (b"{\\rtf1\\ansi 11-13}", "a document"),
        (f"[\n{LINE},\n{LINE}\n{LINE}]", "line 4: This is not valid JSON"),
        (
            f"var a = [{LINE}];\nshuffle(a);",
            'line 2: This is not valid JSON or JavaScript data: "sh',
        ),
        (f"var a = [{LINE}]\nvar b = [{LINE}]", 'two lists, "a" and "b"'),
        pytest.param("startconf,endconf\n" + "a\n" * 900_000, "10,000 puzzles", id="many rows"),
        (f"[{LINE}, 7]", "puzzle 2: A puzzle is an object"),
        (json.dumps(DIE), 'line 1: The puzzle has no "heights"'),
        (LINE.replace('"par": 1', '"par": 1, "Par": 2'), '"Par" is given twice'),
        (LINE.replace('"par": 1', '"par": 1.5'), "stated par must be a number of moves, not 1.5"),
        (LINE.replace('"par": 1', '"par": true'), "stated par must be"),
        (LINE.replace('"par": 1', '"par": Infinity'), "stated par must be"),
        pytest.param("[" + "9" * 5000 + "]", "number that is too long", id="long number"),
        pytest.param("[" * 100_000, "nested too deeply", id="unclosed"),
        pytest.param("[" * 500 + "]" * 500, "nested too deeply", id="deep"),
        pytest.param(b" " * (MAX_BYTES + 1), "larger than 2 MB", id="large"),
        pytest.param("11-13\n" * 10_001, "more than 10,000 puzzles", id="many"),
    ],
)
def test_a_bad_file_gets_one_message_that_names_the_cause(content, message):
    (problem,) = problems(read_puzzles(tower, content))
    assert message in problem


def test_a_file_at_the_limit_is_read():
    assert len(read_puzzles(tower, "11-13\n" * 10_000).puzzles) == 10_000


def test_a_caller_may_set_a_lower_limit():
    assert "more than 1 " in problems(read_puzzles(tower, PEBL, limit=1))[0]


def test_heights_that_were_not_needed_are_noted():
    reading = read_puzzles(tower, LINE, {"heights": "5,5,5"})
    assert results(reading) == [(TOWER, 1)]
    assert "not used" in reading.notes[0]


def test_any_option_that_no_notation_asks_for_is_noted():
    assert read_puzzles(die, GRID, {"faces": "1,2,3"}).notes == [
        "The faces given were not used, as nothing in this file needs them."
    ]


@pytest.mark.parametrize("value", [None, "", " "])
def test_a_blank_option_is_not_given(value):
    assert read_puzzles(tower, PEBL, {"heights": value}) == read_puzzles(tower, PEBL)


SCRAPS = [*'0123456789|,;\t\n\r "#.-[]{}:SX\\\0é²٣', "die", "null", "1e999", "\\ud800", "shortest"]


@pytest.mark.parametrize("dash", "\u2010\u2011\u2012\u2013\u2014\u2212")
def test_one_short_line_of_utf_8_is_read_as_utf_8(dash):
    assert results(read_puzzles(tower, f"11{dash}15\n".encode())) == results(
        read_puzzles(tower, "11-15")
    )


def mangled(rng, text):
    for _ in range(rng.randint(1, 4)):
        start, end = sorted(rng.choices(range(len(text) + 1), k=2))
        patch = rng.choice([rng.choice(SCRAPS), rng.choice(SCRAPS), "", text[start:end]])
        text = text[:start] + patch + text[start + rng.choice([0, 1, 1, 8]) :]
    content = text.encode(rng.choice(["utf-8", "utf-8", "utf-16"]))
    return content[: rng.randint(0, len(content))] if rng.random() < 0.1 else content


@pytest.mark.parametrize("name", FILES)
def test_a_mangled_file_ends_in_solved_puzzles_or_a_message(name):
    solver, text = FILES[name]
    rng = random.Random(name)
    for _ in range(400):
        reading = read_puzzles(
            solver, mangled(rng, text), {"heights": rng.choice([None, None, "3,3,3", "x"])}
        )
        assert reading.puzzles or reading.problems
        for message in problems(reading) + reading.notes:
            assert message.isprintable()
            assert len(message) < 250
        for solved in reading.puzzles:
            puzzle = solver.parse(solved.puzzle)
            assert puzzle.is_solved(replay(puzzle, solved.solution))
