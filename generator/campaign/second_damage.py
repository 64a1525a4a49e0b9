"""A weapon's other damages: in two hands, against large foes, and from behind."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..core.files import plain_signs
from . import values
from .damage import DICE, RANGE, ROLL
from .properties import Properties

TWO_HANDS = "two hands"
LABELS = {"damage_vs_large": "vs large", "damage_from_behind": "from behind"}
_HANDS = r"(?:(?:in |with )?two[- ]hand(?:ed|s)|2h|versatile)"
_WHEN = {
    "damage_vs_large": r"(?:(?:vs?\.?|versus|against) )?(?:larger?|l)"
    r"(?: (?:foes|creatures|targets|opponents))?",
    "damage_from_behind": r"(?:from behind|(?:on a |on )?backstab)",
    TWO_HANDS: _HANDS,
}
_ONE = rf"(?:{ROLL}|{RANGE})"
_OPENS = r"(?: ?(?P<bracket>\()(?:or )?|[,;]? or | ?[/,;] ?)"
_CLOSES = r"(?(bracket)\)|(?!\w))"
_TYPE = r"(?P<type> (?:slashing|piercing|bludgeoning))?"


class Second(NamedTuple):
    """`field` is the one to blame for a mistake in the `damage`."""

    label: str
    damage: str
    field: str


def split(damage: str, cells: Mapping[str, str], weapon: Properties) -> tuple[str, list[Second]]:
    """The usual damage, and the others."""
    rolls = {}
    damage = plain_signs(damage)
    for key, when in _WHEN.items():
        if not re.search(when, damage, re.I):
            continue  # which spares compiling the long pattern
        said = rf"{_OPENS}(?:(?P<after>{_ONE}){_TYPE} {when}|{when}:? (?P<before>{_ONE})){_CLOSES}"
        if found := re.search(said, damage, re.I):
            rolls[key] = found["after"] or found["before"]
            damage = damage[: found.start()] + damage[found.end() :]
    if weapon.kind == "versatile" and TWO_HANDS not in rolls:
        pair = rf"(?P<first>{_ONE}(?: [^\W\d]+)??){_OPENS}(?!1[0-9]-20)(?P<second>{_ONE}){_CLOSES}"
        if found := re.match(pair, damage, re.I):
            rolls[TWO_HANDS], damage = found["second"], found["first"] + damage[found.end() :]
    seconds = []
    if roll := rolls.get(TWO_HANDS, weapon.two_handed_roll):
        # Books give just the die for two hands, so the plus stays.
        replaced = DICE if re.fullmatch(DICE, roll, re.I) else _ONE
        field = "damage" if TWO_HANDS in rolls else "type"
        seconds.append(Second(TWO_HANDS, _swapped(damage, replaced, roll), field))
    for field, label in LABELS.items():
        cell = plain_signs(cells.get(field, ""))
        if not values.is_blank(cell):
            is_roll = re.fullmatch(_ONE, cell, re.I) and "/" not in re.sub("/[x×1].*", "", damage)
            seconds.append(Second(label, _swapped(damage, _ONE, cell) if is_roll else cell, field))
        elif field in rolls:
            seconds.append(Second(label, _swapped(damage, _ONE, rolls[field]), "damage"))
    return damage, [one for one in seconds if one.damage != damage or one.label == TWO_HANDS]


def _swapped(damage: str, replaced: str, roll: str) -> str:
    """With another roll, and the same words."""
    text, count = re.subn(replaced, lambda _: roll, damage, count=1, flags=re.I)
    return text if count else roll
