"""Damage that a list spreads over columns: how many dice, which die, and a bonus."""

import re

from ..core.files import plain_signs
from . import values
from .damage import DICE, RANGE
from .headers import DAMAGE_PARTS, SECOND_DAMAGES, words_of

DIE = "damage_die"
# The first roll of each damage in 1d4/1d4/1d8. The 19-20 of 1d8/19-20 is no roll.
_FIRST_ROLLS = rf"(?i)(?:^|/)(?!1[0-9]-20)[^/]*?(?:{DICE}|{RANGE})"


def may_be_sides(heading: str, cells: list[str]) -> bool:
    """Like a 6 under "Damage die"."""
    names_dice = {"die", "dice"}.intersection(words_of(heading))
    return bool(names_dice and cells) and all(cell.isdigit() for cell in cells)


def _signed(bonus: str) -> str:
    """Nothing, for a cell that adds nothing."""
    typed = plain_signs(bonus).replace(" ", "").removesuffix(".0")
    if values.is_blank(typed) or typed.lstrip("+-") == "0":
        return ""
    return typed if typed[0] in "+-" else f"+{typed}"


def holds_bonus(damage: str, bonus: str) -> bool:
    """Whether the bonus is in the damage already, or there is nothing to add or to add to."""
    if values.is_blank(damage) or not _signed(bonus):
        return True
    typed = plain_signs(damage).replace(" ", "")
    return bool(re.search(rf"{re.escape(_signed(bonus))}(?![0-9]|d[0-9])", typed))


def joined(cells: dict[str, str], is_die: bool) -> dict[str, str]:
    """A row's cells, with all of the damage in one."""
    whole = {field: text for field, text in cells.items() if field not in DAMAGE_PARTS}
    damage = cells.get("damage", "")
    if values.is_blank(damage):
        return whole
    if is_die and damage.isdigit():
        damage = f"d{damage}"
    if re.match("d[0-9]", damage, re.I):
        damage = cells.get("dice_count", "") + damage
    whole["damage"] = damage
    if bonus := _signed(cells.get("damage_bonus", "")):
        for field in ("damage", *SECOND_DAMAGES):
            if not values.is_blank(whole.get(field, "")):
                text, rolls = re.subn(
                    _FIRST_ROLLS, lambda r: r[0] + bonus, plain_signs(whole[field])
                )
                whole[field] = text if rolls else text + bonus
    return whole
