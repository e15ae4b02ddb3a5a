"""A program written against a release finds every name of it, and can call it as before."""

import subprocess
import sys
from enum import EnumType
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import pytest

from fewest_compat.names import MOVED
from tests.upgrade import FIXTURES
from tests.upgrade.names import PACKAGES, parameters

ROOT = Path(__file__).parents[2]


def find(path):
    module, _, name = path.partition(":")
    return attrgetter(name)(import_module(module)) if name else import_module(module)


def takes_every_call(old, new):
    """Whether whatever fitted the old parameters fits the new."""
    by_position = [each for each in old if each[0] not in "+*"]
    if [each.rstrip("=") for each in new[: len(by_position)]] != [
        each.rstrip("=") for each in by_position
    ]:
        return False
    old, new = ([each.lstrip("+") for each in them] for them in (old, new))
    kept = all(each in new or f"{each}=" in new for each in old)
    return kept and all(each in old or each.endswith("=") or each[0] == "*" for each in new)


@pytest.mark.parametrize("names", sorted(FIXTURES.glob("*/names.txt")), ids=lambda p: p.parent.name)
def test_every_released_name_takes_its_arguments(names):
    lines = names.read_text(encoding="utf-8").splitlines()
    assert len(lines) > 1000
    broken = []
    for line in lines:
        path, is_callable, old = line.removesuffix(")").partition("(")
        try:
            value = find(path)
        except (ImportError, AttributeError) as error:
            broken.append(f"{line}: {error}")
        else:
            if isinstance(value, EnumType):
                continue  # Python describes an enum's parameters differently in each version.
            if is_callable and not takes_every_call(old.split(), parameters(value)):
                broken.append(f"{line} now takes {parameters(value)}")
    assert broken == []


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ("a b= +c=", True),
        ("a= b= d= +c= +e=", True),
        ("a b +c=", False),
        ("b= a +c=", False),
        ("a x= +c=", False),
        ("a b=", False),
        ("a b= +c= +e", False),
    ],
)
def test_the_comparison_of_parameters(new, fits):
    assert takes_every_call(["a", "b=", "+c="], new.split()) is fits


def test_every_entry_of_the_table_leads_somewhere():
    assert all(find(new) is not None for new in MOVED.values())


def test_an_old_name_is_the_same_object_as_its_new_one():
    assert find("games.models:Ledger") is find("games.leaderboards.models:BoardVersion")
    assert find("games.rules:GAMES") is find("games.engine.rules:GAMES")
    assert find("games.hints:hub") is find("games.infra.notifications:hub")


def test_an_unknown_name_is_still_an_error():
    with pytest.raises(ModuleNotFoundError):
        find("games.actions.nothing")
    with pytest.raises(AttributeError):
        find("games.hints:nothing")


def test_the_old_engine_still_needs_no_django():
    program = """
import sys
from games import engine, history, live
from games.events import *
from games.rules import GAMES
from games.state import Course
from solvers.notations import read
[solved] = read(GAMES["tower"].solver, "53-14").puzzles
course = Course(GAMES["tower"], [solved.puzzle], 0)
print(engine.fold(course, unpack("n5 ", 0)).phase, "django" in sys.modules)
"""
    ran = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert ran.stdout.split() == ["playing", "False"], ran.stderr


def test_only_the_top_packages_load_the_table():
    users = [
        path.relative_to(ROOT).as_posix()
        for package in PACKAGES
        for path in (ROOT / package).rglob("*.py")
        if "fewest_compat" in path.read_text(encoding="utf-8")
    ]
    assert users == [f"{package}/__init__.py" for package in PACKAGES]
