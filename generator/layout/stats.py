"""A character's key figures, as a row of boxes: each has a label, a large value and a remark."""

from itertools import accumulate, pairwise
from math import ceil, cos, pi, sin
from typing import Any

from ..core.units import rounded
from .columns import LINE, Columns
from .fonts import Face
from .lettering import CAPITALS, Box, Lettering, Line
from .lines import SetLine, longest_word, set_lines
from .theme import Colour

_VALUE, _SMALL = 1.7, 0.85  # times the size of the body
_GAP, _PADDING, _RADIUS = 0.5, 0.3, 0.35  # em
_NARROWEST, _WIDEST = 3.8, 8.0  # em, of a box
_OUTLINE = 0.7  # points


class Stats:
    """Each column of the table is a box. Lengths are in points."""

    def __init__(self, view: Columns, width: float, size: float) -> None:
        self.view, self.size, self.gap, self.padding = view, size, _GAP * size, _PADDING * size
        self.faces: list[Face] = ["bold" if row == 1 else "regular" for row in view.down]
        count, floor = len(view.across), view.style.sizes.floor
        for small in (max(_SMALL * size, floor), floor):  # the smaller, to keep to one row
            self.points = [_VALUE * size if row == 1 else small for row in view.down]
            rows = list(zip(view.cells, self.faces, self.points, strict=True))
            # Labels and remarks wrap, rather than widen every box.
            narrowest = 2 * self.padding + max(
                longest_word(cell.text, face, view.style) * points
                for cells, face, points in rows
                for cell in cells
            )
            fitting = int((width + self.gap) / (max(narrowest, _NARROWEST * size) + self.gap))
            if fitting >= count:
                break
        self.in_a_row = ceil(count / ceil(count / max(1, fitting)))
        widest = max(narrowest, _WIDEST * size) if fitting >= count else width
        self.pitch = min((width + self.gap) / self.in_a_row, widest + self.gap)
        room = self.pitch - self.gap - 2 * self.padding
        self.lines = [
            [set_lines(cell.text, face, view.style, room / points) for cell in cells]
            for cells, face, points in rows
        ]
        self.heights = [
            max(map(len, row)) * LINE * points
            for row, points in zip(self.lines, self.points, strict=True)
        ]
        self.box_height = sum(self.heights) + 2 * self.padding
        self.height = ceil(count / self.in_a_row) * (self.box_height + self.gap) - self.gap

    def paint(self, letters: Lettering, top: float) -> list[dict[str, Any]]:
        """Returns the map's strips: one for each row of boxes."""
        view, strips = self.view, []
        for first in range(0, len(view.across), self.in_a_row):
            across = list(view.across[first : first + self.in_a_row])
            xs = [number * self.pitch for number in range(len(across) + 1)]
            ys = list(accumulate(self.heights, initial=top + self.padding))
            for column, left in enumerate(xs[:-1], first):
                box = Box(left, top, left + self.pitch - self.gap, top + self.box_height)
                letters.lines += _outline(box, _RADIUS * self.size, letters.colours.text)
                for row, y in enumerate(ys[:-1]):
                    self._cell(letters, row, column, box._replace(top=y))
            strips.append(
                {
                    "turned": False,
                    "down": list(view.down),
                    "across": across,
                    "xs": rounded(xs, 1),
                    "ys": rounded(ys, 1),
                    "starts": [0 for _ in view.down],
                }
            )
            top += self.box_height + self.gap
        return strips

    def _cell(self, letters: Lettering, row: int, column: int, box: Box) -> None:
        points, place = self.points[row], self.view.place_of(row, column)
        colour = letters.colours.note if self.view.down[row] > 1 else letters.colours.text
        lines: list[SetLine] = self.lines[row][column]
        for number, line in enumerate(lines):
            y = box.top + points * (number * LINE + (LINE + CAPITALS) / 2)
            x = (box.left + box.right - line.width * points) / 2
            if line.blank:
                x = box.left + self.padding
                letters.blank(x + line.indent * points, box.right - self.padding, y + 1)
            letters.line(line, points, colour, x, y, place)


def _outline(box: Box, radius: float, colour: Colour) -> list[Line]:
    """Each corner is a few short lines, too short to tell from a curve."""
    left, top, right, bottom = (
        box.left + radius,
        box.top + radius,
        box.right - radius,
        box.bottom - radius,
    )
    points = []
    for quarter, (x, y) in enumerate([(right, bottom), (left, bottom), (left, top), (right, top)]):
        for step in range(5):
            angle = (quarter + step / 4) * pi / 2
            points.append((x + radius * cos(angle), y + radius * sin(angle)))
    return [Line(colour, _OUTLINE, *a, *b) for a, b in pairwise([*points, points[0]])]
