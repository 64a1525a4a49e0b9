"""Draws a page's marks. The drawing is the same in any file, so it is made just once."""

from collections import defaultdict
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from pydyf import Stream

from ..core.units import A_HAIR, rounded
from ..layout.lettering import Line
from ..layout.marks import Marks
from ..layout.pages import Page
from ..layout.theme import WHITE, Colour
from .embedding import coded
from .pdf_objects import deflated

_BLACK = Colour(0, 0, 0)


class Drawing(NamedTuple):
    """`content` is deflated, and draws from the origin, right and down. `letters` are those that it
    sets in each font, by the font's name. `maps` has the place and the map of each table."""

    content: bytes
    letters: dict[str, str]
    maps: list[list[Any]]
    titles: list[tuple[int, str]]


def set_colour(stream: Stream, colour: Colour, for_shop: bool, stroke: bool = False) -> None:
    """A print shop gets CMYK."""
    if not for_shop:
        stream.set_color_rgb(*(round(part, 3) for part in colour), stroke)
        return
    light = max(colour)
    inks = (0, 0, 0, 1) if light < 0.15 else (*(1 - part / light for part in colour), 1 - light)
    stream.set_color_space("DeviceCMYK", stroke)
    stream.set_color_special(None, stroke, *(round(ink, 3) for ink in inks))


def draw_page(page: Page, for_shop: bool = False) -> Drawing:
    stream, letters = Stream(), defaultdict[str, set[str]](set)
    for x, y, marks in page.marks:
        stream.push_state()
        stream.set_matrix(1, 0, 0, 1, *rounded((x, -y), 3))
        draw(stream, marks, for_shop)
        stream.pop_state()
        for text in marks.texts:
            letters[text.font].update(text.text)
    return Drawing(
        deflated(b"\n".join(stream.stream)),
        {font: "".join(used) for font, used in letters.items()},
        [[*rounded((x, y), 2), marks.map] for x, y, marks in page.marks],
        page.titles,
    )


def draw(stream: Stream, marks: Marks, for_shop: bool) -> None:
    for colour, fills in groupby(marks.fills, attrgetter("colour")):
        set_colour(stream, colour, for_shop)
        for fill in fills:
            stream.rectangle(*rounded((fill.x, -fill.y, fill.width, -fill.height), 3))
            stream.fill()
    # Pale lines first, so that they never cut into a dark one.
    for (colour, weight), lines in groupby(sorted(marks.lines, key=_pen, reverse=True), _pen):
        set_colour(stream, colour, for_shop, stroke=True)
        stream.set_line_width(weight)
        for line in lines:
            stream.move_to(*rounded((line.x, -line.y), 3))
            stream.line_to(*rounded((line.to_x, -line.to_y), 3))
        stream.stroke()
    _write(stream, marks, for_shop)


def _write(stream: Stream, marks: Marks, for_shop: bool) -> None:
    """In reading order, which is the order that a reader of the PDF gives back."""
    stream.begin_text()
    for colour, same_colour in groupby(marks.texts, attrgetter("colour")):
        # A shop's text is on one plate, so that it stays sharp when the plates are out of register.
        set_colour(stream, _BLACK if for_shop and colour != WHITE else colour, for_shop)
        for (font, size), texts in groupby(same_colour, attrgetter("font", "size")):
            stream.set_font_size(font, size)
            for text in texts:
                # By far the most frequent step, which pydyf's two calls would make slow.
                placed = text.x + A_HAIR, A_HAIR - text.y, coded(text.text)
                stream.stream.append(b"1 0 0 1 %.2f %.2f Tm <%b> Tj" % placed)
    stream.end_text()


def _pen(line: Line) -> tuple[Colour, float]:
    return line.colour, line.weight
