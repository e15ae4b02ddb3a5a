"""JSON as it stands in a script: bare keys, single quotes, comments, and `var puzzles =`."""

import re

import pyjson5

from solvers.fields import quoted
from solvers.language import gettext as _
from solvers.puzzle import BadPuzzleError

MAX_DEPTH = 20
"""No puzzle is nested this deeply, and deeper values could overflow the stack in later code."""

_DECLARATION = re.compile(
    r"(?m)(?:^|(?<=;))[ \t]*(?:export +default\b|(?:export +)?(?:(?:var|let|const) +)?([\w$.]+) *=)"
)
_SEMICOLON = re.compile(r"(?m);(?=[ \t]*(?:$|/[/*]|(?:var|let|const|export) ))")


class NotJsonError(BadPuzzleError):
    def __init__(self, cause: str, line: int) -> None:
        super().__init__(cause)
        self.line = line


def is_script(text: str) -> bool:
    return bool(_DECLARATION.search(text))


def read_loosely(text: str) -> object:
    """The one value in the text. Several variables become an object with a field for each."""
    text = _as_one_value(text)
    try:
        return pyjson5.decode(text, MAX_DEPTH)
    except pyjson5.Json5NestingTooDeep as error:
        raise BadPuzzleError(_("The JSON is nested too deeply.")) from error
    except pyjson5.Json5DecoderException as error:
        raise _explained(error, text) from error


def _as_one_value(text: str) -> str:
    """Every line keeps its number, so that a fault is placed rightly."""
    first, *others = _DECLARATION.split(text)
    names, values = others[::2], [_SEMICOLON.sub("", f"{value}\n")[:-1] for value in others[1::2]]
    if len(values) < 2:
        return "".join([_SEMICOLON.sub("", first), *values])
    fields = (f'"{name}":{value}' for name, value in zip(names, values, strict=True))
    return f"{first}{{{','.join(fields)}\n}}"


def _explained(error: pyjson5.Json5DecoderException, text: str) -> NotJsonError:
    # The library gives the place only in its message.
    near = re.search(r"near (\d+)", error.message or "")
    at = int(near[1]) if near else len(text)
    if isinstance(error, pyjson5.Json5ExtraData):
        at = len(text) - len(text[at:].lstrip())
    else:
        at = max(at - 1, 0)
    found = quoted(text[at:].partition("\n")[0].strip())
    if isinstance(error, pyjson5.Json5EOF):
        cause = _("This is not valid JSON or JavaScript data: %(text)s is never closed.")
    else:
        cause = _("This is not valid JSON or JavaScript data: %(text)s cannot stand here.")
    return NotJsonError(cause % {"text": found}, text.count("\n", 0, at) + 1)
