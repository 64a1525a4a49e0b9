"""From a CSV, TSV or spreadsheet file to rows of text, with the header found."""

import csv
import io
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from .. import limits
from ..errors import InputError, Problem, quoted
from ..files import decode, read_bytes, tidy
from .headers import known

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 50
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PATIENCE = 60  # seconds; only a reader that hangs takes this long


class Grid(NamedTuple):
    """`rows` are those below the header, with their numbers as a spreadsheet shows them."""

    header: list[str]
    header_row: int
    rows: list[tuple[int, list[str]]]
    notes: list[str]


def read_grid(path: Path) -> Grid:
    return parse_grid(read_bytes(path, limits.PARTY_FILE_BYTES), str(path))


def parse_grid(data: bytes, file: str) -> Grid:
    if data.startswith((_ZIP, _OLD_EXCEL)):
        sheets = _workbook(data, file)
    else:
        sheets = {"": _delimited(decode(data, file), file)}
    found = {name: at for name, rows in sheets.items() if (at := _header_at(rows)) is not None}
    if not found:
        cure = "Start with: name,strength,ac,weapon,attack_bonus,damage"
        raise InputError(Problem(file, "", f"has no row of column headings. {cure}"))
    (name, at), *others = found.items()
    notes = [f"{file}: read the sheet {quoted(name)}, not {quoted(other)}." for other, _ in others]
    header = [tidy(cell) for cell in sheets[name][at]]
    filled = [(n, row) for n, row in enumerate(sheets[name][at + 1 :], at + 2) if any(row)]
    if len(filled) > limits.SHEET_ROWS:
        raise _too_large(file)
    rows = ((number, [cell and tidy(cell) for cell in row]) for number, row in filled)
    return Grid(header, at + 1, [(n, row) for n, row in rows if any(row) and row != header], notes)


def _header_at(rows: list[list[str]]) -> int | None:
    return next((at for at, row in enumerate(rows[:_TITLE_ROWS]) if known(row) >= 3), None)


def _delimited(text: str, file: str) -> list[list[str]]:
    if text.count("\n") + max(map(text.count, _SEPARATORS)) > limits.SHEET_CELLS:
        raise _too_large(file)
    top = [line[:2000] for line in islice(io.StringIO(text), _TITLE_ROWS)]
    separator = max(_SEPARATORS, key=lambda s: max((known(x.split(s)) for x in top), default=0))
    # A quote that never closes would swallow the rows below it; strict turns that into an error.
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[list[str]] = []
    try:
        rows.extend(reader)
    except csv.Error:
        cause = 'a cell starts with " and does not end with one, or is far too long.'
        cure = "Remove or close the quote."
        raise InputError(Problem(file, f"row {len(rows) + 1}", f"{cause} {cure}")) from None
    return rows


def _workbook(data: bytes, file: str) -> dict[str, list[list[str]]]:
    import json
    import subprocess
    import sys
    import zipfile
    import zlib

    from . import workbook

    def unreadable(cause: str) -> InputError:
        cure = "Copy just the party into a new .xlsx, .ods or .csv file, with no password."
        return InputError(
            Problem(file, "", f"is not a spreadsheet that can be read: {cause}. {cure}")
        )

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > limits.UNPACKED_BYTES:
                raise _too_large(file)
            if archive.testzip():  # also catches an entry that understates its size
                raise unreadable("it is damaged")
        command = [sys.executable, "-P", workbook.__file__, str(limits.SHEET_CELLS)]
        done = subprocess.run(command, input=data, capture_output=True, timeout=_PATIENCE)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise unreadable("it is damaged, locked or of an old kind") from None
    except subprocess.TimeoutExpired:
        raise _too_large(file) from None
    if done.returncode == workbook.UNREADABLE:
        raise unreadable(quoted(done.stdout.decode(errors="replace").strip()))
    if done.returncode or len(done.stdout) > limits.UNPACKED_BYTES:
        raise _too_large(file)
    sheets: dict[str, list[list[str]]] = json.loads(done.stdout)
    return sheets


def _too_large(file: str) -> InputError:
    most = f"{limits.SHEET_ROWS:,} rows, {limits.SHEET_CELLS:,} cells"
    most += f" or {limits.UNPACKED_BYTES // 10**6} MB unpacked"
    cure = "Copy just the party into a new file."
    return InputError(Problem(file, "", f"is larger than the limit of {most}. {cure}"))
