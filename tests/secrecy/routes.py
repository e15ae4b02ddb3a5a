"""Every address of the site, found by walking its URL tables."""

import re
from itertools import product

import pytest
from django.urls import URLResolver
from django.utils.regex_helper import normalize


def routes(patterns, prefix=""):
    """Each route as a format string, the names of its parameters, and its expression."""
    for entry in patterns:
        regex = prefix + entry.pattern.regex.pattern.removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, regex)
        else:
            for template, names in normalize(regex):
                yield template, names, regex


def addresses(patterns, values, having=None):
    """Each route, or each that has one parameter, with every combination of the values.

    Under a tuple of names, `values` may list the combinations that are worth a visit.
    """
    for template, names, regex in routes(patterns):
        if having and having not in names:
            continue
        if unknown := [name for name in names if name not in values]:
            pytest.fail(
                f"The route /{template} has the parameter {unknown[0]!r}, and no value is known "
                "for it. Add some that lead to real things to `Scene.values` in "
                "tests/secrecy/scene.py."
            )
        combinations = values.get(tuple(names)) or product(*(values[name] for name in names))
        filled = [template % dict(zip(names, each, strict=True)) for each in combinations]
        matching = [f"/{path}" for path in filled if re.match(regex, path)]
        assert matching, f"No value in `Scene.values` fits the route /{template}."
        yield from matching
