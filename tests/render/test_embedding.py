"""Reading a PDF back gives the letters that it claims. These tests hold it to their shapes."""

import io
from pathlib import Path

import playaid
import pypdf
import pypdfium2
import pytest
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.ttLib import TTFont
from helpers import ROOT, campaign, refusal, rule
from PIL import Image

# Over a hundred ranges of codes, one across a change of first byte, and letters that are made of
# two glyphs or look alike.
CODES = [
    *range(0xF8, 0x104),
    *range(0x105, 0x17F, 2),
    *range(0x410, 0x450, 2),
    *range(0x3B1, 0x3CA, 2),
]
LETTERS = "".join(map(chr, CODES)).replace("ŉ", "") + "éµμ−0123456789"
BUNDLED = {TTFont(path)["name"].getDebugName(6): path for path in (ROOT / "fonts").glob("*.ttf")}


def shape(font, name):
    glyphs = font.getGlyphSet()
    pen = DecomposingRecordingPen(glyphs)
    glyphs[name].draw(pen)
    return pen.value


def test_each_code_draws_its_own_letter_at_its_own_width():
    note = rule(f'kind = "note"\ntitle = "Letters"\ntext = ["{" ".join(LETTERS)} **b** *i*"]')
    playaid.build(campaign([note], party=None))
    page, seen = pypdf.PdfReader("output/screen.pdf").pages[0], set()
    for font in page["/Resources"]["/Font"].values():
        glyphs = font["/DescendantFonts"][0]
        whole = TTFont(BUNDLED[glyphs["/BaseFont"].partition("+")[2]])
        part = TTFont(io.BytesIO(glyphs["/FontDescriptor"]["/FontFile2"].get_data()))
        numbers, widths = glyphs["/CIDToGIDMap"].get_data(), glyphs["/W"]
        runs = zip(widths[::2], widths[1::2], strict=True)
        for code, width in (one for first, run in runs for one in enumerate(run, first)):
            drawn = part.getGlyphName(int.from_bytes(numbers[2 * code : 2 * code + 2]))
            right = whole.getBestCmap()[code]
            assert shape(part, drawn) == shape(whole, right)
            assert width == pytest.approx(1000 * whole["hmtx"][right][0] / whole["head"].unitsPerEm)
            seen.add(chr(code))
    assert seen >= set(LETTERS) <= set(page.extract_text())


def font_with_rights(rights):
    font = TTFont(BUNDLED["SourceCodePro-Regular"])
    font["OS/2"].fsType = rights
    font.save("own.ttf")
    return "own.ttf"


@pytest.mark.parametrize("rights", [0x2, 0x100, 0x200])
def test_a_font_that_may_not_be_embedded(rights):
    game = campaign(fallback_font=font_with_rights(rights))
    assert "its maker does not allow embedding" in refusal("build", game)


@pytest.mark.parametrize("rights", [0, 0x4, 0x8])
def test_a_font_that_may(rights):
    assert playaid.build(campaign(party=None, fallback_font=font_with_rights(rights))).checked


@pytest.mark.parametrize("share", [0, 0.01, 0.5, 0.999])
def test_a_font_that_is_cut_short(share):
    data = BUNDLED["SourceCodePro-Regular"].read_bytes()
    Path("own.ttf").write_bytes(data[: int(share * len(data))])
    assert "own.ttf: is not a usable font" in refusal("build", campaign(fallback_font="own.ttf"))


@pytest.mark.parametrize("bleed", [False, True])
def test_a_picture_keeps_its_colours_and_its_way_up(bleed):
    art = Image.new("RGB", (110, 85), "red")
    art.paste("blue", (0, 43, 110, 85))
    art.save("art.png")
    playaid.build(campaign(["parry"], party=None, bleed=bleed, pictures="art.png"))
    page = pypdfium2.PdfDocument("output/screen-back.pdf")[0].render().to_pil().convert("RGB")
    top, foot = (page.getpixel((page.width // 2, page.height * n // 4)) for n in (1, 3))
    assert top[0] > 200 and max(top[1:]) < 80
    assert foot[2] > 120 and max(foot[:2]) < 100
