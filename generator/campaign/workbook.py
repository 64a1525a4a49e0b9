"""Turns a spreadsheet on standard input into JSON rows. Runs as a program of its own.

The reader fills in a sheet's whole rectangle, so a tiny file with one far-off cell can ask for
gigabytes, and the failure is an abort that Python cannot catch. Here that ends only this process.
"""

import io
import json
import sys
from contextlib import suppress

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetVisibleEnum,
)

MEMORY = 280_000_000
UNREADABLE = 3
Merges = list[tuple[tuple[int, int], tuple[int, int]]]


def _sheet(book: CalamineWorkbook, name: str) -> tuple[CalamineSheet, Merges]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        return sheet, sheet.merged_cell_ranges
    except MergedCellsNotSupported:  # .ods, where the covered cells read as blank
        return book.get_sheet_by_name(name, load_merged_cells=False), []


def _rows(sheet: CalamineSheet, merges: Merges) -> list[list[str]]:
    cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [
        [
            str(getattr(cell, "value", cell)).removesuffix(".0" * isinstance(cell, float))
            for cell in row
        ]
        for row in cells
    ]
    for (top, left), (bottom, _) in merges:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def main(most_cells: int) -> None:
    with suppress(ImportError, ValueError, OSError):  # not every system can cap memory
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    sheets = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible:
                sheet, merges = _sheet(book, about.name)
                last_row, last_column = sheet.end or (0, 0)
                most_cells -= (last_row + 1) * (last_column + 1)
                if most_cells < 0:
                    raise MemoryError
                sheets[about.name] = _rows(sheet, merges)
    except CalamineError as error:
        print(error)
        sys.exit(UNREADABLE)
    print(json.dumps(sheets))


if __name__ == "__main__":
    main(int(sys.argv[1]))
