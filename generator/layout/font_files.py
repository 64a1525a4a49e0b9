"""Makes a user's font file fit for a PDF."""

import io

import uharfbuzz

REGULAR, BOLD = 400, 700
_POSTSCRIPT_NAME = 6  # its number in a font's table of names
_WINDOWS_ENGLISH = 3, 1, 0x409  # the platform, encoding and language of a name
_RESTRICTED, _NO_SUBSET_OF_OUTLINES = 0x2, 0x300  # among a font's rights of embedding


def check_usable(data: bytes) -> None:
    """Raises if it is not. HarfBuzz alone would take a damaged font, and print blanks."""
    from fontTools.ttLib import TTFont

    font = TTFont(io.BytesIO(data), fontNumber=0, lazy=True)
    if "glyf" not in font or not font.getBestCmap():
        raise ValueError("it has no letters with TrueType outlines")
    for table in font.reader.keys():  # noqa: SIM118, as it is no dict
        font.getTableData(table)  # which fails where the file is cut short
    rights = font["OS/2"].fsType if "OS/2" in font else 0
    if rights == _RESTRICTED or rights & _NO_SUBSET_OF_OUTLINES:
        raise ValueError("its maker does not allow embedding")


def at_weight(data: bytes, weight: int) -> bytes:
    """A PDF holds only static fonts. Left alone, a variable one prints at its default weight, which
    for Noto Sans JP is Thin. Other fonts come back as they are.
    fontTools can do this too, but takes far longer over thousands of letters."""
    face = uharfbuzz.Face(data)
    axis = next((axis for axis in face.axis_infos if axis.tag == "wght"), None)
    if axis is None:
        return data
    nearest = min(max(weight, axis.min_value), axis.max_value)
    request = uharfbuzz.SubsetInput()
    request.keep_everything()
    request.pin_all_axes_to_default(face)
    request.pin_axis_location(face, "wght", nearest)
    # Or a PDF's list of fonts would call every weight "NotoSansJP-Thin".
    return _renamed(uharfbuzz.subset(face, request).blob.data, str(round(nearest)))


def _renamed(data: bytes, ending: str) -> bytes:
    """The font with a PostScript name of its family and this ending."""
    from fontTools.ttLib import TTFont

    font, out = TTFont(io.BytesIO(data), fontNumber=0, recalcTimestamp=False), io.BytesIO()
    names = font["name"]
    family = (names.getDebugName(_POSTSCRIPT_NAME) or "Font").partition("-")[0]
    names.removeNames(nameID=_POSTSCRIPT_NAME)
    names.setName(f"{family}-{ending}", _POSTSCRIPT_NAME, *_WINDOWS_ENGLISH)
    font.save(out)
    return out.getvalue()
