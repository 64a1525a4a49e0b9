"""The cells of a party file, as people write them. Each parser raises ValueError with a cure."""

import re
from fractions import Fraction

from .. import limits
from ..arithmetic.evaluate import distribution
from ..errors import InputError, nearest, quoted
from ..files import plain_signs
from ..rules.formula import Formula, Number, dice_in, parse

WORST_DESCENDING_AC = 12  # unarmoured and clumsy; anything higher must be ascending
_WHOLE = r"([+-]? ?[0-9]{1,9})(?:[.,]0+)?"
_REMARK = r"(?: ?\([^()]*\))?"
_RANGE = r"([1-9][0-9]{0,2}) ?(?:-|to) ?([1-9][0-9]{0,2})"
_MONTH = r"(jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE = re.compile(
    r"\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{2,4}.*|0\d[-/.]\d\d\.?"
    r"|[34]\d{4}(\.0)?"  # a date's day number
    rf"|\d\d?[-./ ] ?{_MONTH}([- ]\d+)?|{_MONTH}[- ]\d+"
)
_KINDS = {
    "melee": ("", "-", "melee", "m", "1h", "onehanded", "onehand", "1handed"),
    "two-handed": ("twohanded", "twohand", "twohands", "2h", "2handed", "2hand", "2hands"),
    "missile": ("missile", "missiles", "ranged", "range", "r"),
}


def _whole(text: str) -> int:
    value = int(text.replace(" ", ""))
    if abs(value) > limits.SCORE:
        raise ValueError(f"{value} is past the limit of ±{limits.SCORE:,}. Check it.")
    return value


def _typed(text: str) -> str:
    typed = plain_signs(text).lower().lstrip("'")
    if _DATE.fullmatch(typed):
        raise ValueError(
            f"{quoted(text)} looks like a date. Spreadsheets turn 1-8 or 3/2 into one: "
            "format the column as text and type it again, or write dice like 1d8."
        )
    return typed


def strength(text: str) -> int:
    found = re.fullmatch(rf"{_WHOLE}{_REMARK}|(18) ?/ ?[0-9]{{1,3}}%?{_REMARK}", _typed(text))
    if not found or (score := _whole(found[1] or found[2])) < 1:
        raise ValueError(f"{quoted(text)} is not a STR score. Write it like 16 or 18/76.")
    return score


def bonus(text: str) -> int:
    if not (found := re.fullmatch(_WHOLE + _REMARK, _typed(text))):
        cure = "Write it like +3, 0 or -1"
        cure += "" if re.search("[0-9]", text) else ', or head the column "weapon" if it names one'
        raise ValueError(f"{quoted(text)} is not an attack bonus. {cure}.")
    return _whole(found[1])


def pair(text: str) -> tuple[int, int | None]:
    """An AC or a THAC0, and the ascending form that may follow it in square brackets."""
    found = re.fullmatch(rf"{_WHOLE}(?: ?\[ ?{_WHOLE} ?\])?{_REMARK}", _typed(text))
    if not found:
        raise ValueError(f"{quoted(text)} is not a whole number. Write it like 15 or 7 [12].")
    return _whole(found[1]), None if found[2] is None else _whole(found[2])


def kind(text: str) -> str:
    typed = re.sub(r"[ -]", "", plain_signs(text).lower())
    for name, spellings in _KINDS.items():
        if typed in spellings:
            return name
    raise ValueError(f"{quoted(text)} is not a type of weapon. {nearest(text, _KINDS)}")


def attacks(text: str) -> Fraction:
    pattern = r"[x×]? ?([1-9][0-9]?(?:[.,][05]0?| ?/ ?[1-9])?) ?[x×]?"
    if not (found := re.fullmatch(pattern, _typed(text).strip("-") or "1")):
        raise ValueError(f"{quoted(text)} is not a number of attacks. Write it like 2 or 3/2.")
    return Fraction(found[1].replace(",", ".").replace(" ", ""))


def damage(text: str) -> Formula:
    typed = re.sub(r" (slashing|piercing|bludgeoning)$", "", _typed(text))
    if stat_block := re.fullmatch(rf"(?:[0-9]+|{_RANGE}) ?\((?P<dice>[^()]*d[^()]*)\)", typed):
        typed = stat_block["dice"]
    elif found := re.fullmatch(rf"{_RANGE}( ?\+ ?[0-9]+)?", typed):
        typed = _dice_for(int(found[1]), int(found[2])) + (found[3] or "")
    if re.search(r"\bstr", typed):
        raise ValueError(f"{quoted(text)} names STR. Leave it out: the STR rule adds it.")
    if "/" in typed.replace("//", "") or re.search(r"d.*\(.*d", typed):
        raise ValueError(f"{quoted(text)} gives more than one damage. Give each a row of its own.")
    formula = parse(re.sub(r"^([0-9]+)[.,]0+$", r"\1", typed))
    if not dice_in(formula) and not isinstance(formula, Number):
        raise ValueError(f"{quoted(text)} is not damage. Write dice like 1d8+1.")
    try:
        distribution(formula)
    except InputError as error:
        raise ValueError(f"{quoted(text)}: {error}") from None
    return formula


def _dice_for(low: int, high: int) -> str:
    """Old books give damage as a range. Nobody means 3d2 by one, nor 3d3 if other dice fit."""
    fits = [
        (count, sides)
        for sides in (2, 3, 4, 6, 8, 10, 12, 20, 100)
        for count in range(1, low + 1)
        if count * (sides - 1) == high - low and (count == 1 or sides > 2)
    ]
    fits = [(count, sides) for count, sides in fits if count == 1 or sides > 3] or fits
    ways = [f"{count}d{sides}+{low - count}".removesuffix("+0") for count, sides in fits]
    if len(ways) != 1:
        cause = f"could be {' or '.join(ways)}" if ways else "fits no ordinary dice"
        raise ValueError(f'"{low}-{high}" {cause}. Write the dice that you mean.')
    return ways[0]
