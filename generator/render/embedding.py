"""Puts into a PDF the part of a font that it uses, as a CIDFontType2 (ISO 32000-1, 9.7).

A letter's code is its Unicode number, whatever else the file holds. That is what lets a page be
drawn once, and put both in a character's own file and in the party's."""

import struct
import zlib
from binascii import hexlify
from collections.abc import Sequence
from itertools import groupby
from string import ascii_uppercase
from typing import NamedTuple

import uharfbuzz
from pydyf import PDF, Array, Dictionary

from ..core.ranges import runs
from ..core.remember import remembered
from ..layout.fonts import Font, Fonts
from .pdf_objects import added, deflated, deflated_stream

_ASCII = frozenset(range(0x20, 0x7F))
_ONLY_FOR_SHAPING = (b"BASE", b"GDEF", b"GPOS", b"GSUB")
_SYMBOLIC, _USUAL_STEM = 4, 80
_RANGES_IN_A_BLOCK = 100  # the most that a CMap allows
_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


def coded(text: str) -> bytes:
    return hexlify(text.encode("utf-16-be"))


class _Part(NamedTuple):
    """Of a font. Its bytes are deflated, and `length` is that of the `file` before."""

    name: str
    descriptor: dict[str, object]
    widths: str
    file: bytes
    length: int
    glyph_numbers: bytes
    to_unicode: bytes


class Embedder:
    """One serves all the PDFs of a build."""

    def __init__(self, fonts: Fonts) -> None:
        self.fonts = fonts.by_name

    def embed(self, pdf: PDF, name: str, letters: set[str]) -> bytes:
        """Gives the reference to the font of this name."""
        font = self.fonts[name]
        # With all of ASCII in it, one part serves most of a party's sheets.
        part = self._part_of(font, font.codes & _ASCII.union(map(ord, letters)))
        file = deflated_stream(part.file, Length1=part.length)
        descriptor = Dictionary(part.descriptor | {"FontFile2": added(pdf, file)})
        glyphs = {
            "Type": "/Font",
            "Subtype": "/CIDFontType2",
            "BaseFont": part.name,
            "CIDSystemInfo": "<</Registry (Adobe) /Ordering (Identity) /Supplement 0>>",
            "FontDescriptor": added(pdf, descriptor),
            "W": part.widths,
            "CIDToGIDMap": added(pdf, deflated_stream(part.glyph_numbers)),
        }
        whole = {
            "Type": "/Font",
            "Subtype": "/Type0",
            "BaseFont": part.name,
            "Encoding": "/Identity-H",
            "DescendantFonts": Array([added(pdf, Dictionary(glyphs))]),
            "ToUnicode": added(pdf, deflated_stream(part.to_unicode)),
        }
        return added(pdf, Dictionary(whole))

    @remembered
    def _part_of(self, font: Font, wanted: frozenset[int]) -> _Part:
        codes = sorted(wanted)
        face = _subset(font, codes)
        file = face.blob.data
        name = f"/{_tag(file)}+{font.postscript_name}"
        widths = " ".join(f"{low} [{_widths(font, low, high)}]" for low, high in runs(codes))
        maps = deflated(_glyph_numbers(face, codes)), deflated(_to_unicode(codes))
        return _Part(name, _descriptor(name, face), f"[{widths}]", deflated(file), len(file), *maps)


def _widths(font: Font, low: int, high: int) -> str:
    return " ".join(f"{1000 * font.advance(code):g}" for code in range(low, high + 1))


def _subset(font: Font, codes: Sequence[int]) -> uharfbuzz.Face:
    request = uharfbuzz.SubsetInput()
    request.unicode_set.update(codes)
    request.flags = uharfbuzz.SubsetFlags.NO_HINTING
    request.drop_table_tag_set.update([*map(int.from_bytes, _ONLY_FOR_SHAPING)])
    return uharfbuzz.subset(font.face, request)


def _tag(data: bytes) -> str:
    """Six capitals that tell subsets apart, so that joining PDFs does not mix them up."""
    number = zlib.crc32(data)
    return "".join(ascii_uppercase[number // 26**place % 26] for place in range(6))


def _descriptor(name: str, face: uharfbuzz.Face) -> dict[str, object]:
    font = uharfbuzz.Font(face)
    font.scale = 1000, 1000
    extents = font.get_font_extents("ltr")
    box = struct.unpack_from(">4h", face.reference_table("head").data, 36)
    return {
        "Type": "/FontDescriptor",
        "FontName": name,
        "Flags": _SYMBOLIC,
        "FontBBox": Array(1000 * edge // face.upem for edge in box),
        "ItalicAngle": round(font.get_style_value(uharfbuzz.StyleTag.SLANT_ANGLE)),
        "Ascent": extents.ascender,
        "Descent": extents.descender,
        "CapHeight": font.get_metric_position_with_fallback(uharfbuzz.OTMetricsTag.CAP_HEIGHT),
        "StemV": _USUAL_STEM,
    }


def _glyph_numbers(face: uharfbuzz.Face, codes: Sequence[int]) -> bytes:
    """Two bytes for every code up to the highest."""
    font, numbers = uharfbuzz.Font(face), bytearray(2 * codes[-1] + 2)
    for code in codes:
        struct.pack_into(">H", numbers, 2 * code, font.get_nominal_glyph(code))
    return bytes(numbers)


def _to_unicode(codes: Sequence[int]) -> bytes:
    """A range may not run on into another first byte."""
    pages = (list(page) for _, page in groupby(codes, lambda code: code >> 8))
    ranges = [f"<{low:04x}> <{high:04x}> <{low:04x}>" for page in pages for low, high in runs(page)]
    blocks = []
    for first in range(0, len(ranges), _RANGES_IN_A_BLOCK):
        lines = ranges[first : first + _RANGES_IN_A_BLOCK]
        blocks += [f"{len(lines)} beginbfrange", *lines, "endbfrange"]
    return _TO_UNICODE.format("\n".join(blocks)).encode()
