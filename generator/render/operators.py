"""Marks as PDF operators that any document can reuse, so a shared table is drawn only once."""

from functools import lru_cache
from typing import NamedTuple

from ..layout.fonts import Font
from ..layout.leaves import Leaf
from ..layout.marks import Marks
from ..layout.theme import Colour

# Every document gives these the codes from 1 up, and ASCII its own, in each of the theme's fonts.
COMMON = "−–·×½÷…“”’é"


class Ink(NamedTuple):
    """`fonts` are those that every document embeds, in order."""

    fonts: tuple[Font, ...]
    cmyk: bool

    def colour(self, colour: Colour, *, stroke: bool = False) -> str:
        operator = ("K" if stroke else "k") if self.cmyk else "RG" if stroke else "rg"
        parts = _cmyk(colour) if self.cmyk else colour
        return " ".join([*(f"{part:.3g}" for part in parts), operator])

    def text_colour(self, colour: Colour) -> str:
        # One plate, so that small type stays sharp when a press is out of register.
        return "0 0 0 1 k" if self.cmyk else self.colour(colour)


def _cmyk(colour: Colour) -> tuple[float, ...]:
    light = max(colour)
    if light < 0.15:
        return 0, 0, 0, 1
    return *(round(1 - part / light, 3) for part in colour), round(1 - light, 3)


class RareText(NamedTuple):
    """Text with other letters, which each document must encode for itself."""

    font: str
    size: float
    placing: str
    text: str


class Drawing(NamedTuple):
    """A leaf, drawn from its top left corner. Plain data, so processes can hand it over."""

    operators: list[str | RareText]
    map: str
    titles: list[str]


def common_in(font: Font) -> str:
    return "".join(letter for letter in COMMON if font.glyphs.get(ord(letter)))


@lru_cache(maxsize=32)
def _codes(font: Font) -> dict[int, str]:
    codes = {ord(letter): f"\\{code:03o}" for code, letter in enumerate(common_in(font), 1)}
    return codes | {ord(c): f"\\{c}" for c in "\\()"} | {0xA0: " "}


@lru_cache(maxsize=128)
def _block(marks: Marks, ink: Ink) -> list[str | RareText]:
    """In reading order, which is the order that a reader of the PDF gives back."""
    pieces: list[str | RareText] = []
    out = []
    state: object = None
    for colour, x, y, width, height in marks.fills:
        if state != colour:
            out.append(ink.colour(state := colour))
        out.append(f"{x:.2f} {-y:.2f} {width:.2f} {-height:.2f} re f")
    # Pale lines first, so that they never cut into a dark one.
    for colour, weight, x, y, to_x, to_y in sorted(marks.lines, key=lambda n: n[:2], reverse=True):
        if state != (colour, weight):
            state = colour, weight
            out.append(f"{ink.colour(colour, stroke=True)} {weight} w")
        out.append(f"{x:.2f} {-y:.2f} m {to_x:.2f} {-to_y:.2f} l S")
    out.append("BT")
    for font, size, colour, x, y, text in marks.texts:
        coded = text.translate(_codes(font))
        if not coded.isascii() or font not in ink.fonts:
            placing = f"{ink.text_colour(colour)} 1 0 0 1 {x:.2f} {-y:.2f} Tm"
            pieces += ["\n".join(out), RareText(font.name, size, placing, text)]
            out, state = [], None
            continue
        if state != (font, size, colour):
            state = font, size, colour
            out.append(f"/F{ink.fonts.index(font) + 1}+0 {size:.2f} Tf {ink.text_colour(colour)}")
        out.append(f"1 0 0 1 {x:.2f} {-y:.2f} Tm ({coded}) Tj")
    out.append("ET")
    return [*pieces, "\n".join(out)]


def draw(leaf: Leaf, owner: str, ink: Ink) -> Drawing:
    """`owner` is JSON that tells the verifier whose leaf this is."""
    out: list[str | RareText] = []
    parts = []
    for x, y, marks in leaf.marks:
        out += [f"q 1 0 0 1 {x:.2f} {-y:.2f} cm", *_block(marks, ink), "Q"]
        parts.append(f"[{x:.2f},{y:.2f},{marks.map}]")
    return Drawing(out, f'"owner":{owner},"parts":[{",".join(parts)}]', leaf.titles)
