"""Lists a checkout's public Python names: `python tests/upgrade/names.py > names.txt`, run in it.

A line is a module, or `module:name`, followed by its parameters if it can be called.
"""

import ast
import inspect
import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import django

PACKAGES = ("config", "frontend", "games", "solvers")
_MARKS = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**", "KEYWORD_ONLY": "+"}


def parameters(value):
    """Such as `a b= +c **rest`, where `=` has a default and `+` is keyword-only."""
    try:
        found = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        _MARKS.get(each.kind.name, "") + each.name + "=" * (each.default is not each.empty)
        for each in found
    ]


def _defined(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = getattr(node, "targets", None) or [node.target]
            yield from ((target.id, node) for target in targets if isinstance(target, ast.Name))


def _lines(path):
    name = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
    module = import_module(name)
    yield name
    tree = ast.parse(path.read_text(encoding="utf-8"))
    exported = dict.fromkeys(getattr(module, "__all__", ()))
    for each, node in (exported | dict(_defined(tree.body))).items():
        if each.startswith("_"):
            continue
        value = getattr(module, each)
        is_data = isinstance(node, ast.Assign | ast.AnnAssign)
        yield _line(f"{name}:{each}", None if is_data else parameters(value))
        for member, inner in _defined(node.body if isinstance(node, ast.ClassDef) else []):
            if not member.startswith("_") and not isinstance(
                inner, ast.Assign | ast.AnnAssign | ast.ClassDef
            ):
                yield _line(f"{name}:{each}.{member}", parameters(getattr(value, member)))


def _line(name, found):
    return name if found is None else f"{name}({' '.join(found)})"


def listed_names():
    for package in PACKAGES:
        for path in sorted(Path(package).rglob("*.py")):
            yield from _lines(path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data_dir:
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", FEWEST_DATA_DIR=data_dir)
        sys.path.insert(0, str(Path.cwd()))
        django.setup()
        print(*listed_names(), sep="\n")
