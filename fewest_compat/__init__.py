"""Keeps the modules and names of earlier releases importable. `names.py` lists them.

The site's own code uses none of them. An import hook serves them, and imports a name's new home
only when the old name is asked for. The hook also connects the one receiver in `merging.py`.
"""

import sys
from collections import defaultdict
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from fewest_compat.merging import hand_over_other_apps_rows
from fewest_compat.names import MOVED

_SIGNALS = "games.accounts.signals"

_names: defaultdict[str, dict[str, str]] = defaultdict(dict)
"""For each module of the table, its names that have an entry of their own."""
for _old, _new in MOVED.items():
    _module, _, _name = _old.partition(":")
    _names[_module] |= {_name: _new} if _name else {}
_packages = {name.rsplit(".", depth)[0] for name in _names for depth in range(1, name.count("."))}


def install() -> None:
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _names and name not in _packages and name != _SIGNALS:
            return None
        spec = PathFinder.find_spec(name, path)
        # A folder that an upgrade left behind with only caches in it has no origin.
        if spec is None or spec.origin is None:
            return ModuleSpec(name, _GoneLoader(), is_package=name in _packages)
        spec.loader = _KeptLoader(name, spec.origin)
        return spec


class _GoneLoader(Loader):
    """Makes a module that has no file any more."""

    def exec_module(self, module: ModuleType) -> None:
        _add_old_names(module)


class _KeptLoader(SourceFileLoader):
    """Loads a module that is still there, but has lost names or submodules."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        if module.__name__ == _SIGNALS:
            module.players_merged.connect(hand_over_other_apps_rows)
        _add_old_names(module)


def _add_old_names(module: ModuleType) -> None:
    home, names = MOVED.get(module.__name__), _names.get(module.__name__, {})

    def old_name(name: str) -> Any:
        if name in names:
            return resolve_name(names[name])
        if home and name == "__all__":
            every = [*vars(import_module(home)), *names]
            return [each for each in every if each.isidentifier() and not each.startswith("_")]
        if home and not name.startswith("__"):
            return getattr(import_module(home), name)
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    vars(module)["__getattr__"] = old_name
    if module.__name__ in _packages:
        vars(module).setdefault("__path__", [])
    for name, new in names.items():
        owner, _, member = name.rpartition(".")
        if owner:
            setattr(getattr(module, owner), member, _OldMember(new))


class _OldMember:
    """Stands in a class for a method or property that is defined elsewhere."""

    def __init__(self, new: str) -> None:
        self._new = new

    def __get__(self, instance: object, owner: type) -> Any:
        return resolve_name(self._new).__get__(instance, owner)

    def __set__(self, instance: object, value: object) -> None:
        resolve_name(self._new).__set__(instance, value)
