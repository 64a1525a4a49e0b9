"""The damage of one attack as people write it: dice, words, and further dice."""

import re
from typing import NamedTuple

from ..core.dice_notation import NOTATION
from ..core.errors import quoted
from ..core.formula import Formula
from . import values
from .model import Extra

_CALL = r"(?:max|min|highest|half_up|half_down)\((?:[^()]|\([^()]*\))*\)"
DICE = rf"(?<![^\W\d])(?:{NOTATION}|{_CALL}(?: ?\+ ?{_CALL})*)"
ROLL = rf"{DICE}(?: ?[-+] ?(?:{DICE}|[0-9]+(?![0-9])))*"
AFTER_A_COUNT = r"[dw][0-9%]|df\b"  # what makes the 2 of 2d6 a number of dice
RANGE = r"[1-9][0-9]{0,2} ?(?:-|to) ?[1-9][0-9]{0,2}(?![0-9d])"
AVERAGED = rf"(?<![-+x×0-9])[0-9]+ ?\( ?{DICE}[-+0-9d ]*\)"  # a stat block's 7 (1d8 + 3)
_TYPES = (
    "acid|bludgeoning|cold|electric|electrical|electricity|energy|fire|flame|force|frost|heat|holy|"
    "ice|lightning|magic|magical|necrotic|negative|piercing|poison|psychic|radiant|shock|slashing|"
    "sonic|thunder|unholy|damage|dmg"
)
_CONDITION = (
    r"\b(if|on|when|while|vs|versus|against|unless|per|each|saves?|saving|dc|once|or|for)\b|/"
)
# A number before one of these counts something other than hit points.
_UNITS = r"(levels?|rounds?|turns?|hours?|days?|per|str|dex|con|int|wis|cha|strength|dexterity|"
_UNITS += r"constitution|intelligence|wisdom|charisma|negative level)\b"
_STARTS_A_ROLL = rf"{AFTER_A_COUNT}| ?\( ?[0-9]*d|-[0-9]"  # after the 2 of 2d6, 2 (1d4) or 2-8
_MEASURE = rf"/(?!x[0-9]|d[0-9])[^\W\d]|[%'’]| ?(ft|feet)\b| {_UNITS}"  # 1/level, 50%, 10'
_SOMETIMES = r" [-+] ?[0-9]+ (?:vs|versus|against|if|when)\b"  # +2 vs undead
# The +3 of 1d8+3, which every hit adds.
_FLAT = rf"(?:(?!{_SOMETIMES}) ?[-+] ?[0-9]++(?!{_STARTS_A_ROLL}|{_MEASURE}))"
# A blank to fill in, like 1d8 + DEX.
_UNFILLED = r"[0-9] ?\+ ?(str|strength|dex|dexterity|con|int|wis|cha|mod|prof|pb|level)"
_UNFILLED += rf"(?: ?mod\w*| bonus)?(?: ?[-+]|$| (?:{_TYPES})$)"
_AS_PRODUCT = rf"\({DICE}[-+0-9 ]*\)\*[0-9]+"  # (1d6+1)*2
_AS_AVERAGE = rf"[0-9]+ ?\( ?{DICE}[-+0-9d ]*\)"  # 7 (1d8 + 3)
_AS_RANGE = rf"{RANGE}(?: ?\({DICE}[-+0-9 ]*\))?{_FLAT}?"  # 2-8, or 2-8 (2d4)
_AS_DICE = rf"(?:{DICE}|[0-9]+){_FLAT}*"  # 1d8+3, or just 1
_ONE_ROLL = f"{_AS_PRODUCT}|{_AS_AVERAGE}|{_AS_RANGE}|{_AS_DICE}"
# The weapon's own dice begin the cell. Further dice are added by a word or a sign. These two are
# slow to compile, so that is left until a list needs them.
_MAIN = rf"(?:{_ONE_ROLL})(?: ?[-+] ?{DICE}{_FLAT}+| ?- ?{DICE})*"
_FURTHER = rf",? ?(?:\+|\bplus\b|\band\b|&) ?({_ONE_ROLL})(?![^(]*\))"


class Damage(NamedTuple):
    """`averaged` damage came from a stat block."""

    dice: Formula | None = None
    words: str = ""
    extras: tuple[Extra, ...] = ()
    averaged: bool = False


def has_dice(text: str) -> bool:
    return bool(re.search(DICE, text, re.I))


def spaced(text: str) -> str:
    """Parts dice from the letters that are no mark of theirs, as in 1d8B and 1d6x2."""
    return re.sub(r"([dD][0-9]+)(?=(?:hp|[BPS]|[xX][2-9])\b)", r"\1 ", text)


def bare_dice(text: str) -> Damage | None:
    """If the text is a formula and nothing else."""
    if re.search(r" (slashing|piercing|bludgeoning)$", text, re.I):
        return None
    try:
        return Damage(values.damage(text), averaged=bool(re.fullmatch(AVERAGED, text, re.I)))
    except ValueError:
        return None


def read_damage(text: str) -> Damage:
    if found := bare_dice(text):
        return found
    if found_name := re.search(_UNFILLED, text, re.I):
        if found_name[1].lower().startswith("str"):
            raise ValueError(f"{quoted(text)} names STR. Leave it out: the STR rule adds it.")
        raise ValueError(f"{quoted(text)} adds {quoted(found_name[1])}. Write the number instead.")
    main = re.match(_MAIN, text, re.I)
    if not main and re.match(r"[^\W\d]{2}[^\W\d]*(\W|$)", text):
        return Damage(words=text)
    rest = text[main.end() :] if main else ""
    if not main or not _are_words(rest):
        values.damage(text)  # which says what is wrong with the dice
        raise ValueError(f"{quoted(text)} is not damage. Write it like 1d8+1 or 1d4 + poison.")
    if aside := re.match(r" ?\(([-+] ?[0-9]+)\)", rest):
        raise ValueError(
            f"{quoted(text)} can be read in two ways. If every hit adds it, write "
            f"{main[0]}{aside[1]}. If not, say when, like {main[0]} ({aside[1]} vs undead)."
        )
    if re.match(f" {_UNITS}", rest, re.I) and not rest.lower().startswith(" per"):
        return Damage(words=text)
    words, extras = _further_dice(rest)
    averaged = bool(re.match(AVERAGED, text, re.I))
    return Damage(values.damage(main[0]), words, extras, averaged)


def _are_words(rest: str) -> bool:
    """As against the tail of mistyped dice, like the k6 of 1k6 or the x2 of 1d6 x2."""
    if re.match(r" (!|[<>]|(r[or]?|k[hl]?|d[hl])[<>=]*[0-9])", rest, re.I):  # 2d6 ro<3
        return False
    if re.match(r" ?[x×*] ?[0-9]| d\b| ?[-+] ?(d|[0-9]+d)?$| [0-9]", rest, re.I):
        return bool(re.match(r" [0-9]+-20", rest))  # a critical range
    return bool(re.match(r"$|[ ,;+/(\[*†]|\.( |$)|(hp|[BPS])\b", rest))


def _further_dice(rest: str) -> tuple[str, tuple[Extra, ...]]:
    """The words that follow the main dice, and the further dice that every hit deals."""
    pieces = list(re.finditer(_FURTHER, rest, re.I))
    ends = [piece.start() for piece in pieces[1:]] + [len(rest)]
    certain = [
        piece
        for piece, end in zip(pieces, ends, strict=False)
        if _every_hit(rest[: piece.start()], rest[piece.end() : end])
    ]
    starts = [piece.start() for piece in certain] + [len(rest)]
    extras = tuple(
        Extra(values.damage(piece[1]), rest[piece.end() : end].strip())
        for piece, end in zip(certain, starts[1:], strict=True)
    )
    return rest[: starts[0]].strip(), extras


def _every_hit(before: str, after: str) -> bool:
    sentence = re.split(r"\.(?: |$)", after)[0].strip()
    if re.search(_CONDITION, re.sub(r"/[0-9x×]", "", f"{before} {sentence}"), re.I):
        return False
    is_damage = re.match(rf"$|\(?(points? (of )?)?({_TYPES})\b", sentence, re.I)
    return bool(is_damage) and ". " not in before
