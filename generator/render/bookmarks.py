"""A PDF's bookmarks, which it keeps as a tree of linked lists."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pydyf import PDF, Array, Dictionary, String


class Bookmark(NamedTuple):
    """`page` is the reference to the page that it opens."""

    depth: int
    title: str
    page: bytes


def add_bookmarks(pdf: PDF, bookmarks: Sequence[Bookmark]) -> None:
    root = Dictionary({"Type": "/Outlines"})
    pdf.add_object(root)
    pdf.catalog["Outlines"] = root.reference
    _add_under(pdf, root, bookmarks)


def _add_under(pdf: PDF, parent: Dictionary, bookmarks: Sequence[Bookmark]) -> None:
    """Those that are deeper than the first go under the one before them."""
    if not bookmarks:
        return
    starts = [at for at, one in enumerate(bookmarks) if one.depth <= bookmarks[0].depth]
    entries = []
    for start, stop in pairwise([*starts, len(bookmarks)]):
        _, title, page = bookmarks[start]
        entry = Dictionary(
            {"Title": String(title), "Parent": parent.reference, "Dest": Array([page, "/Fit"])}
        )
        pdf.add_object(entry)
        entries.append(entry)
        _add_under(pdf, entry, bookmarks[start + 1 : stop])
    for before, after in pairwise(entries):
        before["Next"], after["Prev"] = after.reference, before.reference
    parent.update(First=entries[0].reference, Last=entries[-1].reference, Count=len(bookmarks))
