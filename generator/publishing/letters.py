"""Finds every letter of a post that cannot be printed. WeasyPrint would print a box, or borrow a
font that readers' printers never see."""

import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from fontTools.ttLib import TTFont

from ..core.errors import InputError, Problem, quoted
from ..layout.fonts import Face, Fonts, Unprintable
from ..layout.theme import BUNDLED_FONTS

_FACES: tuple[Face, ...] = ("regular", "bold", "italic", "title")
_SELECTORS = range(0xFE00, 0xFE10)  # of a letter's variant, such as an emoji's
EMOJI_FONT = BUNDLED_FONTS / "NotoEmoji-Regular.ttf"
_NAME_A_FONT = "Name a TrueType font that has {}, such as a Noto font, with --fallback-font FILE."


class Passage(NamedTuple):
    """Pango sets prose, in any script. A computed table is also drawn as a picture, without it."""

    file: Path
    line: int
    text: str
    is_computed: bool = False


def check_letters(passages: Iterable[Passage], fonts: Fonts) -> bool:
    """Tells whether the emoji font is needed."""
    first: dict[tuple[str, bool], Passage] = {}
    for passage in passages:
        for letter in dict.fromkeys("".join(passage.text.split())):
            first.setdefault((letter, passage.is_computed), passage)
    with TTFont(EMOJI_FONT) as font:
        emoji = set(map(chr, font.getBestCmap())) & {letter for letter, _ in first}
    faults: dict[tuple[Path, int, str], list[str]] = {}
    for (letter, is_computed), passage in first.items():
        cures = _in_a_table(letter, fonts) if is_computed else _in_prose(letter, fonts, emoji)
        if cure := next(cures, ""):
            faults.setdefault((passage.file, passage.line, cure), []).append(letter)
    if faults:
        raise InputError(*(_problem(*place, letters) for place, letters in faults.items()))
    return not "".join(emoji).isascii()


def _in_prose(letter: str, fonts: Fonts, emoji: set[str]) -> Iterator[str]:
    code, kind = ord(letter), unicodedata.category(letter)
    if kind == "Cc":
        yield "Delete {}: a control code has no shape."
    is_drawn = kind != "Cf" and code not in _SELECTORS
    if is_drawn and letter not in emoji:
        for face in _FACES:
            if not any(code in font.codes for font in fonts.chains[face]):
                yield _NAME_A_FONT


def _in_a_table(letter: str, fonts: Fonts) -> Iterator[str]:
    for face in _FACES:
        try:
            fonts.runs(f"a{letter}", face)  # an accent needs a letter before it
        except Unprintable as error:
            yield (
                _NAME_A_FONT
                if error.needs_font
                else "Only prose can hold {}, not a computed table."
            )


def _problem(file: Path, line: int, cure: str, letters: list[str]) -> Problem:
    def named(letter: str) -> str:
        name = f"U+{ord(letter):04X} {unicodedata.name(letter, '') if len(letters) < 4 else ''}"
        return f"{quoted(letter)} ({name.strip()})"

    cause = f"{', '.join(map(named, letters))} cannot be printed."
    cure = cure.format("it" if len(letters) == 1 else "them")
    return Problem(str(file), f"line {line}" if line else "", f"{cause} {cure}")
