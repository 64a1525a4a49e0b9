"""Puts drawn leaves on pages and saves the PDF. The same input gives the same bytes."""

import io
import json
import zlib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import islice
from typing import Any

from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfdoc, pdfmetrics
from reportlab.pdfgen.canvas import Canvas

from ..layout.paper import BLEED, Imposition
from ..layout.theme import Colour
from .operators import Drawing, Ink, RareText, common_in

MAP_TAG, MAP_KEY, MAP_VERSION = "Playaid", "Map", 1
CREATOR = "playaid"
_CUT_MARKS = Colour(0.35, 0.35, 0.35)
rl_config.useA85 = 0  # it only makes files larger
# Each file compresses its fonts, which are mostly those of the file before.
pdfdoc.PDFZCompress.encode = lru_cache(maxsize=32)(pdfdoc.PDFZCompress.encode)  # type: ignore[method-assign]


class Document:
    """`about` goes into each page's map. `Ink.cmyk` also means bleed and trim boxes."""

    def __init__(
        self, title: str, language: str, sheet: Imposition, ink: Ink, about: Mapping[str, object]
    ) -> None:
        self.sheet, self.ink = sheet, ink
        self.about = json.dumps({"version": MAP_VERSION, **about}, sort_keys=True)[1:-1]
        self.bleed = BLEED if ink.cmyk else 0
        width, height = (side + 2 * self.bleed for side in sheet.paper)
        self.height = height
        self.canvas: Any = Canvas(
            io.BytesIO(),
            (width, height),
            invariant=1,
            pageCompression=1,
            pdfVersion=(1, 6),
            initialFontName=ink.fonts[0].name,  # type: ignore[arg-type]
            lang=language,
            bleedBox=(0, 0, width, height) if ink.cmyk else None,
            trimBox=(BLEED, BLEED, width - BLEED, height - BLEED) if ink.cmyk else None,
        )
        canvas = self.canvas
        canvas.setTitle(title)
        canvas.setCreator(CREATOR)
        canvas.setAuthor("")
        canvas.setSubject("")
        canvas.setViewerPreference("PrintScaling", "None")
        canvas.setViewerPreference("DisplayDocTitle", "true")
        self.bookmarks = 0

    def _reserve_codes(self) -> None:
        for font in self.ink.fonts:
            font.ttf.splitString(common_in(font), self.canvas._doc)
            font.ttf.getSubsetInternalName(0, self.canvas._doc)

    def _encoded(self, rare: RareText) -> str:
        font: Any = pdfmetrics.getFont(rare.font)
        shown = (
            f"{font.getSubsetInternalName(subset, self.canvas._doc)} {rare.size:.2f} Tf "
            f"<{codes.hex()}> Tj"
            for subset, codes in font.splitString(rare.text, self.canvas._doc)
        )
        return " ".join([rare.placing, *shown])

    def bookmark(self, title: str, level: int = 0) -> None:
        self.bookmarks += 1
        self.canvas.bookmarkPage(str(self.bookmarks))
        self.canvas.addOutlineEntry(title, str(self.bookmarks), level)

    def add_leaves(self, leaves: Iterable[tuple[str, Drawing]]) -> None:
        """Each comes with its bookmark, or "" if it continues the leaf before."""
        self._reserve_codes()
        canvas, leaves = self.canvas, iter(leaves)
        while page := list(
            zip(self.sheet.slots, islice(leaves, len(self.sheet.slots)), strict=False)
        ):
            corners = [(x + self.bleed, self.height - self.bleed - y) for (x, y), _ in page]
            drawings = [drawing for _, (_, drawing) in page]
            maps = (
                f'{{"at":[{x:.2f},{y:.2f}],{d.map}}}'
                for (x, y), d in zip(corners, drawings, strict=True)
            )
            self._open_map(",".join(maps))
            for (x, y), (_, (label, drawing)) in zip(corners, page, strict=True):
                canvas.addLiteral(f"q 1 0 0 1 {x:.2f} {y:.2f} cm")
                for piece in drawing.operators:
                    canvas.addLiteral(piece if isinstance(piece, str) else self._encoded(piece))
                canvas.addLiteral("Q")
                for level, title in [(0, label)] * bool(label) + [(1, t) for t in drawing.titles]:
                    self.bookmark(title, level)
            self._close_page()

    def add_picture(self, label: str, slot: int, jpeg: bytes, last: bool) -> None:
        """Fills the leaf's room, or for a print shop the whole page with its bleed."""
        (x, y), (width, height) = self.sheet.slots[slot], self.sheet.room
        box = (x, self.height - y - height, width, height)
        if self.bleed:
            box = (0, 0, self.sheet.paper.width + 2 * self.bleed, self.height)
        if slot == 0:
            self._open_map("")
        self.canvas.drawImage(ImageReader(io.BytesIO(jpeg)), *box)
        self.bookmark(label)
        if last or slot == len(self.sheet.slots) - 1:
            self._close_page()

    def _open_map(self, leaves: str) -> None:
        packed = zlib.compress(f'{{{self.about},"leaves":[{leaves}]}}'.encode())
        self.canvas.addLiteral(f"/{MAP_TAG} <</{MAP_KEY} <{packed.hex()}>>> BDC")

    def _close_page(self) -> None:
        if self.sheet.cuts:
            self.canvas.addLiteral(f"{self.ink.colour(_CUT_MARKS, stroke=True)} 0.3 w")
            height = self.height
            self.canvas.lines([(x, height - y, u, height - v) for x, y, u, v in self.sheet.cuts])
        self.canvas.addLiteral("EMC")
        self.canvas.showPage()

    def save(self) -> bytes:
        data: bytes = self.canvas.getpdfdata()
        return data
