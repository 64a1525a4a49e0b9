"""Turns a spreadsheet on standard input into JSON rows. Runs as a program of its own.

The reader fills in a sheet's whole rectangle, so a tiny file with one far-off cell can ask for
gigabytes, and the failure is an abort that Python cannot catch. Here that ends only this process.
"""

import io
import json
import sys
import zipfile
from contextlib import suppress
from functools import cache
from xml.etree.ElementTree import ParseError, iterparse

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetVisibleEnum,
)

MEMORY = 280_000_000
UNREADABLE = 3
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
Merges = list[tuple[tuple[int, int], tuple[int, int]]]


@cache
def _ods_merges(data: bytes) -> dict[str, Merges]:
    """By sheet. The reader does not report them, and their covered cells read as blank."""
    merges: dict[str, Merges] = {}
    row = column = 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for event, element in iterparse(archive.open("content.xml"), ("start", "end")):
            tag = element.tag.removeprefix(_ODS)
            if (event, tag) == ("start", "table"):
                sheet, row = merges.setdefault(element.get(_ODS + "name"), []), 0
            elif (event, tag) == ("end", "table-row"):
                row, column = row + int(element.get(_ODS + "number-rows-repeated", 1)), 0
                element.clear()
            elif event == "end" and tag in ("table-cell", "covered-table-cell"):
                if below := int(element.get(_ODS + "number-rows-spanned", 1)) - 1:
                    sheet.append(((row, column), (row + below, column)))
                column += int(element.get(_ODS + "number-columns-repeated", 1))
    return merges


def _sheet(book: CalamineWorkbook, name: str) -> tuple[CalamineSheet, Merges | None]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        return sheet, sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False), None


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
    sheets, data = {}, sys.stdin.buffer.read()
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible:
                sheet, merges = _sheet(book, about.name)
                last_row, last_column = sheet.end or (0, 0)
                most_cells -= (last_row + 1) * (last_column + 1)
                if most_cells < 0:
                    raise MemoryError
                if merges is None:
                    merges = _ods_merges(data)[about.name]
                sheets[about.name] = _rows(sheet, merges)
    except (CalamineError, ParseError, KeyError, ValueError) as error:
        print(error)
        sys.exit(UNREADABLE)
    print(json.dumps(sheets))


if __name__ == "__main__":
    main(int(sys.argv[1]))
