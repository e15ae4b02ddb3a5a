"""What docs/architecture.md promises of the code, beyond what import-linter checks."""

import ast
from pathlib import Path

from games.apps import FEATURES

ROOT = Path(__file__).parents[1]
WRITES = {
    *("save", "create", "update", "delete", "add", "remove", "select_for_update", "execute"),
    *("bulk_create", "bulk_update", "get_or_create", "update_or_create"),
}


def test_every_package_with_receivers_or_tasks_is_loaded():
    modules = [*ROOT.glob("games/*/receivers.py"), *ROOT.glob("games/*/tasks.py")]
    assert {module.parent.name for module in modules} - set(FEATURES) == set()


def test_no_query_calls_a_method_that_writes():
    modules = [*ROOT.glob("games/*/queries.py"), *ROOT.glob("games/*/queries/*.py")]
    assert len(modules) > 15
    assert [
        f"{module.relative_to(ROOT)}:{node.lineno}"
        for module in modules
        for node in ast.walk(ast.parse(module.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute) and node.attr in WRITES
    ] == []


def test_a_feature_has_one_name_on_every_side():
    def folders(side):
        return {package.parent.name for package in ROOT.glob(f"{side}/*/__init__.py")}

    assert folders("frontend") - {"templatetags"} <= folders("games")
    assert folders("games") - {"management", "migrations"} <= folders("tests")
