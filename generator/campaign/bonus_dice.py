"""A die in the attack bonus, like +1+d4, whose roll the damage may use again."""

import re

from ..core.dice_notation import NOTATION
from ..core.errors import quoted
from ..core.files import plain_signs
from ..core.formula import Formula, dice_in, parse
from . import values
from .damage import DICE

_TERM = rf"(?:{NOTATION}|[0-9]{{1,9}})"
_SUM = re.compile(rf"([-+]? ?{_TERM}(?: ?[-+] ?{_TERM})*)((?: to hit)?(?: ?\([^()]*\))?)", re.I)
_ITS_NAMES = r"(?:bonus die|same die|same roll|deed die|deed)"
_PLUS = r" ?(?:\+|\bplus\b) ?"
_AGAIN = (
    rf"(?i){_PLUS}(?:the )?(?:same (?P<same>{DICE})|(?P<named>{DICE}) \(?(?:{_ITS_NAMES}|same)\b\)?"
    rf"|{_ITS_NAMES}\b)"
)
_FRESH = rf"(?i)(?:\ba )?\bfresh (?={DICE})| \(fresh\)"


class SameOrFreshError(Exception):
    """Nothing tells whether a die in the damage is the one that was rolled to hit."""


def split(text: str) -> tuple[str, Formula | None]:
    """A bonus cell without its dice, and the dice."""
    plain, dice = [], set()
    for part in re.split(r" ?/ ?(?![^(]*\))", plain_signs(text).lstrip("'")):
        if not (found := _SUM.fullmatch(part)):
            return text, None
        terms = re.findall(r"[-+]?[^-+]+", re.sub("^1?d20(?=[-+])", "", _squeezed(found[1])))
        numbers = [term for term in terms if term.lstrip("+-").isdigit()]
        rolled = "".join(term for term in terms if term not in numbers)
        if re.fullmatch("1?d20", rolled):
            return text, None
        plain.append(f"{sum(map(values.whole, numbers)):+}{found[2]}")
        dice.add(parse(rolled) if rolled else None)
    if dice == {None}:
        return text, None
    if len(dice) > 1:
        raise ValueError(f"{quoted(text)} has other dice for each attack. Give each its own row.")
    return "/".join(plain), dice.pop()


def _squeezed(text: str) -> str:
    return text.lower().replace(" ", "")


def reused(damage: str, dice: Formula | None, usual: str | None) -> tuple[str, bool]:
    """A damage cell without the bonus `dice`, and whether it had them. `usual` is the campaign's
    bonus_die."""
    if dice is None and not re.search(f"{_ITS_NAMES}|same|fresh", damage, re.I):
        return damage, False
    if found := re.search(_AGAIN, damage):
        named = found["same"] or found["named"]
        if dice is None or (named and parse(named) != dice):
            cure = "Write that die in the bonus, like +d4+1."
            raise ValueError(f"{quoted(damage)} uses a die that is not rolled to hit. {cure}")
        return re.sub(_FRESH, "", _cut(damage, found)), True
    if dice is None or re.search(_FRESH, damage):
        return re.sub(_FRESH, "", damage), False
    rolls = list(re.finditer(rf"(?:^|{_PLUS})({DICE})", damage, re.I))
    # A lone die is the weapon's own, and one with a word of its own, like d4 fire, is another.
    alike = [
        roll
        for roll in rolls
        if [parse(roll[1])] == dice_in(dice)
        and not re.match(r" (?!slashing|piercing|bludgeoning|plus)\w", damage[roll.end() :], re.I)
    ]
    if len(rolls) < 2 or not alike or usual == "fresh":
        return damage, False
    if usual is None:
        raise SameOrFreshError
    return _cut(damage, alike[-1]), True


def _cut(text: str, part: re.Match[str]) -> str:
    return (text[: part.start()] + text[part.end() :]).lstrip(" +")
