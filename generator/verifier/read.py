"""Reads the text of a finished PDF, box by box. Each page's map says only where to look."""

import ctypes
import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from ..render.pdf import MAP_KEY, MAP_VERSION

_INSET = 1.2  # points; keeps an accent or a tail in the next row from being read as well
LARGEST_MAP = 5_000_000
EVERY_PAGE = slice(None)


class Unreadable(Exception):
    """The file is not one that this playaid made, or it is damaged."""


class Reading(NamedTuple):
    """The text of one cell, which covers these rows and columns of its table."""

    rows: Sequence[int]
    columns: Sequence[int]
    text: str


class Part(NamedTuple):
    """A table as printed, or as much of it as is in one place."""

    id: str
    page: int
    cells: list[Reading]
    title: str | None = None
    aside: str | None = None
    notes: str = ""
    paragraphs: range = range(0)
    continued: bool = False


class PrintedLeaf(NamedTuple):
    """`stray` tells that its page holds text which belongs to no table."""

    owner: tuple[Any, ...]
    page: int
    parts: list[Part]
    stray: bool


def squeezed(text: str) -> str:
    """Spaces and line breaks depend on the layout. PDFium marks a hyphen that ends a line."""
    return "".join(text.split()).replace("\x02", "-").replace("\ufffe", "-")


class PageText:
    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self.page = page.get_textpage()
        self.length = 2 * self.page.count_chars() + 16
        self.buffer = (ctypes.c_ushort * self.length)()
        self.view = memoryview(self.buffer).cast("B")
        self.read: list[str] = []

    def within(self, left: float, top: float, right: float, bottom: float) -> str:
        if top - bottom <= 2 * _INSET:
            return ""
        count = pdfium.FPDFText_GetBoundedText(
            self.page.raw, left, top - _INSET, right, bottom + _INSET, self.buffer, self.length
        )
        text = str(self.view[: 2 * count], "utf-16-le", "replace").rstrip("\0")
        self.read.append(text)
        return text

    def has_unread(self) -> bool:
        return len(squeezed(self.page.get_text_range())) > len(squeezed("".join(self.read)))


def _map_of(page: pypdfium2.PdfPage) -> dict[str, Any]:
    for index in range(min(pdfium.FPDFPage_CountObjects(page), 50)):
        mark = pdfium.FPDFPageObj_GetMark(pdfium.FPDFPage_GetObject(page, index), 0)
        size, key = ctypes.c_ulong(), MAP_KEY.encode()
        if mark and pdfium.FPDFPageObjMark_GetParamBlobValue(mark, key, None, 0, size):
            blob = (ctypes.c_ubyte * size.value)()
            pdfium.FPDFPageObjMark_GetParamBlobValue(mark, key, blob, size.value, size)
            found: dict[str, Any] = json.loads(zlib.decompressobj().decompress(blob, LARGEST_MAP))
            if found["version"] == MAP_VERSION:
                return found
    raise Unreadable


DAMAGE = (
    pypdfium2.PdfiumError,
    zlib.error,
    LookupError,
    TypeError,
    ValueError,
    ctypes.ArgumentError,
)


def about(data: bytes) -> dict[str, Any]:
    """The first page's map, with the number of pages."""
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            return _map_of(document[0]) | {"pages": len(document)}
    except DAMAGE:
        raise Unreadable from None


def read_leaves(data: bytes, pages: slice = EVERY_PAGE) -> Iterator[PrintedLeaf]:
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            for index in range(len(document))[pages]:
                with closing(document[index]) as page:
                    text, found = PageText(page), []
                    for leaf in _map_of(page)["leaves"]:
                        left, top = leaf["at"]
                        parts = [
                            _part(text, index + 1, left + x, top - y, m)
                            for x, y, m in leaf["parts"]
                        ]
                        found.append((tuple(leaf["owner"]), parts))
                    stray = text.has_unread()
                for number, (owner, parts) in enumerate(found):
                    yield PrintedLeaf(owner, index + 1, parts, stray and number == 0)
    except DAMAGE:
        raise Unreadable from None


def _part(text: PageText, page: int, x: float, y: float, where: dict[str, Any]) -> Part:
    def box(name: str) -> str:
        left, top, right, bottom = where[name]
        return text.within(x + left - 1, y - top, x + right + 1, y - bottom)

    cells = []
    for strip in where["strips"]:
        xs, across = [x + edge for edge in strip["xs"]], strip["across"]
        rows = zip(strip["down"], pairwise(strip["ys"]), strip["starts"], strict=True)
        for down, (top, bottom), starts in rows:
            for start, stop in pairwise([*(starts or range(len(across))), len(across)]):
                found = text.within(xs[start], y - top, xs[stop], y - bottom)
                if strip["turned"]:
                    cells.append(Reading(across[start:stop], [down], found))
                else:
                    cells.append(Reading([down], across[start:stop], found))
    words = box("title"), box("aside"), box("notes")
    return Part(where["id"], page, cells, *words, range(*where["paragraphs"]), where["continued"])
