"""The sheets of an .xlsx, .xls or .ods file, each as text with tabs between its cells.

The library makes room for every cell up to a sheet's last, and ends the process if it cannot. So it
runs in a process of its own, with little memory and time: `main`.
"""

import json
import subprocess
import sys
from contextlib import suppress
from datetime import date
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook

from solvers.language import gettext as _
from solvers.language import gettext_noop
from solvers.notations.text import MAX_BYTES
from solvers.puzzle import BadPuzzleError

MAX_UNPACKED_BYTES = 32 * 1024 * 1024
_MEMORY_BYTES = 384 * 1024 * 1024
_SECONDS = 20
_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NOT_A_WORKBOOK = gettext_noop(
    "The file is a document or an archive, or is damaged. Save it as CSV or .xlsx."
)
_TOO_LARGE = gettext_noop(
    "The workbook is too large once unpacked, or damaged. Copy the puzzles to a new one."
)


def is_workbook(content: bytes) -> bool:
    return content.startswith(_SIGNATURES)


def read_sheets(content: bytes) -> dict[str, str]:
    """The text of each sheet that has any, by its name."""
    if _unpacked_size(content) > MAX_UNPACKED_BYTES:
        raise BadPuzzleError(_(_TOO_LARGE))
    command = [sys.executable, "-P", "-c", f"import {__name__} as module; module.main()"]
    try:
        done = subprocess.run(
            command, input=content, capture_output=True, timeout=_SECONDS, check=True
        )
    except subprocess.SubprocessError as error:
        raise BadPuzzleError(_(_TOO_LARGE)) from error
    sheets: dict[str, str] | None = json.loads(done.stdout)
    if sheets is None:
        raise BadPuzzleError(_(_NOT_A_WORKBOOK))
    return sheets


def _unpacked_size(content: bytes) -> int:
    try:
        return sum(member.file_size for member in ZipFile(BytesIO(content)).infolist())
    except (BadZipFile, NotImplementedError, ValueError):
        return len(content)  # An .xls file is not packed.


def main() -> None:
    with suppress(ImportError, ValueError):  # Windows and macOS have no such limit.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read()))
    except CalamineError:
        json.dump(None, sys.stdout)
        return
    sheets = {name: _text_of(workbook, name) for name in workbook.sheet_names}
    if sum(map(len, sheets.values())) > MAX_BYTES:
        sys.exit(1)
    json.dump({name: text for name, text in sheets.items() if text.strip()}, sys.stdout)


def _text_of(workbook: CalamineWorkbook, name: str) -> str:
    # The empty rows at the top are kept, so that a line's number is its row's.
    rows = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
    return "\n".join("\t".join(map(_cell, row)).rstrip("\t") for row in rows)


def _cell(value: object) -> str:
    if isinstance(value, date):
        return f"{value.day}/{value.month}/{value.year}"
    text = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
    needs_quotes = text.startswith('"') or "\t" in text or "\n" in text
    return '"{}"'.format(text.replace('"', '""')) if needs_quotes else text
