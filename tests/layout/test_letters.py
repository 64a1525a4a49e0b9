"""Whatever is accepted can be printed and read back."""

import json
from contextlib import suppress
from pathlib import Path

import playaid
from helpers import campaign, rule, text
from playaid.core.files import tidy
from playaid.layout.fonts import Fonts, Unprintable
from playaid.layout.theme import load_theme


def test_every_letter_of_the_bundled_font():
    fonts, words = Fonts(load_theme("classic", Path()).fonts), ["ﬁnal"]
    letters = [chr(code) for code in sorted(fonts.chains["regular"][0].codes) if code > 0x7F]
    accents = [letter for letter in letters if "\u0300" <= letter < "\u0370"]
    for word in [f"a{letter}b" for letter in letters] + [b + a for b in "lWя" for a in accents]:
        with suppress(Unprintable):
            words += [word] * bool(fonts.runs(tidy(word), "regular"))
    rows = [(words[at : at + 12] + ["x"] * 12)[:12] for at in range(0, len(words), 12)]
    cells = f"columns = {json.dumps([*'ABCDEFGHIJKL'])}\nrows = {json.dumps(rows)}"
    built = playaid.build(campaign([rule(f'kind = "table"\ntitle = "T"\n{cells}')], party=None))
    assert built.checked > len(words) > 1500
    assert "final" in text("output/screen.pdf")


def test_a_letter_with_an_accent_above_and_another_below():
    assert playaid.build(campaign(["parry"], party=None, title="q\u0323\u0302 W\u0303")).checked
