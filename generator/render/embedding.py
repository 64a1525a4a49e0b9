"""Puts into a PDF the part of a font that it uses, as a CIDFontType2 (ISO 32000-1, 9.7).

A letter's code is its Unicode number, whatever else the file holds. That is what lets a page be
drawn once, and put both in a character's own file and in the party's."""

import struct
import zlib
from collections.abc import Mapping, Sequence
from string import ascii_uppercase

import uharfbuzz
from pydyf import PDF, Array, Dictionary, Object, Stream

from ..layout.fonts import Font

_ONLY_FOR_SHAPING = (b"BASE", b"GDEF", b"GPOS", b"GSUB")
_SYMBOLIC, _USUAL_STEM = 4, 80
_CODES_IN_A_BLOCK = 100  # the most that a CMap allows
_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


def encoded(text: str) -> bytes:
    return f"<{text.encode('utf-16-be').hex()}>".encode()


def added(pdf: PDF, part: Object) -> bytes:
    """Gives the reference to it."""
    pdf.add_object(part)
    return bytes(part.reference)


def deflated(data: bytes) -> bytes:
    """pydyf would try as hard as zlib can, which takes several times as long for little gain."""
    return zlib.compress(data, level=2)


def deflated_stream(data: bytes, **about: object) -> Stream:
    """Of what `deflated` gave."""
    return Stream([data], {"Filter": "/FlateDecode", **about})


def embed_fonts(pdf: PDF, letters: Mapping[Font, set[str]]) -> Dictionary:
    """Gives the reference to each font, by its name."""
    every = sorted(map(ord, set[str]().union(*letters.values())))
    to_unicode = added(pdf, deflated_stream(deflated(_to_unicode(every))))
    references = Dictionary()
    for font, own in letters.items():
        glyphs = _glyphs(pdf, font, sorted(map(ord, own)))
        whole = Dictionary({"Type": "/Font", "Subtype": "/Type0", "BaseFont": glyphs["BaseFont"]})
        whole.update(Encoding="/Identity-H", ToUnicode=to_unicode)
        whole.update(DescendantFonts=Array([added(pdf, glyphs)]))
        references[font.name] = added(pdf, whole)
    return references


def _glyphs(pdf: PDF, font: Font, codes: Sequence[int]) -> Dictionary:
    subset = _subset(font, codes)
    name = f"/{_tag(subset.blob.data)}+{font.postscript_name}"
    widths = (f"{code} [{1000 * font.advance(code):g}]" for code in codes)
    return Dictionary(
        {
            "Type": "/Font",
            "Subtype": "/CIDFontType2",
            "BaseFont": name,
            "CIDSystemInfo": "<</Registry (Adobe) /Ordering (Identity) /Supplement 0>>",
            "FontDescriptor": added(pdf, _descriptor(pdf, name, subset)),
            "W": Array([" ".join(widths)]),
            "CIDToGIDMap": added(pdf, deflated_stream(deflated(_glyph_numbers(subset, codes)))),
        }
    )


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


def _descriptor(pdf: PDF, name: str, face: uharfbuzz.Face) -> Dictionary:
    font, data = uharfbuzz.Font(face), face.blob.data
    font.scale = 1000, 1000
    extents = font.get_font_extents("ltr")
    box = struct.unpack_from(">4h", face.reference_table("head").data, 36)
    return Dictionary(
        {
            "Type": "/FontDescriptor",
            "FontName": name,
            "Flags": _SYMBOLIC,
            "FontBBox": Array(1000 * edge // face.upem for edge in box),
            "ItalicAngle": round(font.get_style_value(uharfbuzz.StyleTag.SLANT_ANGLE)),
            "Ascent": extents.ascender,
            "Descent": extents.descender,
            "CapHeight": font.get_metric_position_with_fallback(uharfbuzz.OTMetricsTag.CAP_HEIGHT),
            "StemV": _USUAL_STEM,
            "FontFile2": added(pdf, deflated_stream(deflated(data), Length1=len(data))),
        }
    )


def _glyph_numbers(face: uharfbuzz.Face, codes: Sequence[int]) -> bytes:
    """Two bytes for every code up to the highest."""
    font, numbers = uharfbuzz.Font(face), bytearray(2 * codes[-1] + 2)
    for code in codes:
        struct.pack_into(">H", numbers, 2 * code, font.get_nominal_glyph(code))
    return bytes(numbers)


def _to_unicode(codes: Sequence[int]) -> bytes:
    blocks = []
    for first in range(0, len(codes), _CODES_IN_A_BLOCK):
        lines = [f"<{code:04x}> <{code:04x}>" for code in codes[first : first + _CODES_IN_A_BLOCK]]
        blocks += [f"{len(lines)} beginbfchar", *lines, "endbfchar"]
    return _TO_UNICODE.format("\n".join(blocks)).encode()
