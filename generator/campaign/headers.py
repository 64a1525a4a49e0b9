"""Tells which column of a party file is which."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from ..errors import quoted

_USUAL_NAMES = {
    "name": "name character charactername char pc pcname hero monster creature",
    "strength": "strength str strscore strengthscore",
    "ac": "ac armourclass armorclass aac acaac",
    "weapon": "weapon weapons weaponname attackname",
    "attack_bonus": "attackbonus tohit tohitbonus hitbonus atkbonus attbonus ab hit attack atk",
    "thac0": "thac0 thaco thac0ab",
    "damage": "damage dmg dam damagedice dmgdice damageroll",
    "type": "type weapontype attacktype",
    "attacks": "attacks #att #at #atk #atks #attacks #ofattacks att atks noofattacks noattacks "
    "numattacks numberofattacks attacksperround attacksround attacksrnd attrnd attround",
}
_FIELDS = {name: field for field, names in _USUAL_NAMES.items() for name in names.split()}
_REQUIRED = ("name", "ac", "weapon", "damage")
_ALIKE = 0.75


def _plain(heading: str) -> str:
    return re.sub(r"\(.*?\)|[^\w#]|_", "", heading[:60].casefold())


def known(row: Sequence[str]) -> int:
    """How many of our columns a row would name, if it were the header."""
    return len({_FIELDS.get(_plain(cell)) for cell in row[:200] if cell} - {None})


def letter(index: int) -> str:
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def match(header: Sequence[str]) -> tuple[dict[str, int], list[str], list[tuple[int | None, str]]]:
    """The column of each field, the headings that are skipped, and problems by column."""
    columns: dict[str, int] = {}
    others, problems = [], []
    for index, heading in enumerate(header):
        field = _FIELDS.get(_plain(heading))
        if field in columns:
            cause = f"{quoted(heading)} and {quoted(header[columns[field]])} both mean {field}."
            problems.append((index, f"{cause} Rename or remove one."))
        elif field:
            columns[field] = index
        elif heading:
            others.append(index)
    absent = {name: field for name, field in _FIELDS.items() if field not in columns}
    misspelt = set()
    for index in list(others):
        typed = _plain(header[index])
        score, name = max(((_likeness(typed, name), name) for name in absent), default=(0, ""))
        spare = {"thac0": "attack_bonus", "attack_bonus": "thac0"}.get(absent.get(name, ""))
        if score >= _ALIKE and spare not in columns:
            others.remove(index)
            misspelt.add(absent[name])
            cure = f'Did you mean "{absent[name]}"? If not, give it a clearly different name.'
            problems.append((index, f"{quoted(header[index])} is not a known column. {cure}"))
    present = columns.keys() | misspelt
    missing = [field for field in _REQUIRED if field not in present]
    missing += [] if present & {"attack_bonus", "thac0"} else ['attack_bonus" or "thac0']
    absences = [(None, f'there is no column "{field}". Add it.') for field in missing]
    return columns, [header[index] for index in others], [*problems, *absences]


def _likeness(typed: str, name: str) -> float:
    if abs(len(typed) - len(name)) > 2:
        return 0
    return 1 if sorted(typed) == sorted(name) else SequenceMatcher(None, typed, name).ratio()
