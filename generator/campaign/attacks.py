"""The attacks that one cell lists, like 2 × claw (1d8), 1 × bite (1d8) or 1d3/1d3/1d6."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from ..core.errors import quoted
from ..core.files import plain_signs
from . import values
from .damage import (
    AFTER_A_COUNT,
    AVERAGED,
    DICE,
    RANGE,
    Damage,
    bare_dice,
    has_dice,
    read_damage,
    spaced,
)

# What parts two attacks. A + does so only before a name: "bite + 2 claws", but not "1d6 + 2".
_JOINER = re.compile(
    r"[,;]? or |[,;]? and | ?& ?| ?[/,;] ?| \+ (?=[^\W\d]|[0-9]+ ?[x× ] ?[^\W\d])", re.I
)
# The 2 of "2 claws" or "2 × claw", but not of 2d6.
_COUNT = re.compile(
    rf"[x×]?([1-9][0-9]?)(?: ?×| ?x(?= )|(?= ?\(?[^\W\d]))(?!{AFTER_A_COUNT}) ?", re.I
)
_SO_MANY_ROLLS = re.compile(r"([1-9]) ?[x×] ?(?=[0-9]*[dw][0-9])", re.I)  # 2 x 1d6
# A count at the end: "claw x2" or "claw (x2)". The x of "ox 2" is none.
_TIMES = re.compile(r" ?\(?(?:(?<![^\W\d])x|×) ?([1-9][0-9]?)\)?$", re.I)
# The "+6/+1 melee" after a name, and before the damage.
_BONUSES = re.compile(
    r"(?<![\w+-])([+-][0-9]+(?: ?/ ?[+-][0-9]+)*)"
    r"((?: (?:to hit|hit|melee|ranged|touch))*)(?= ?[,:;(/]|[ .]*$)",
    re.I,
)
# A count that is rolled or chosen: "1d4 tentacles", "1 or 2 bites".
_VARYING = rf"([0-9]+ or [0-9]+|{RANGE}|{DICE})(?:$| ?[x×]? (?=[^\W\d]))"
_CRITICAL = r"[x×][2-4]\b|1[0-9]-20\b"  # as in 1d8/x3 and 1d8/19-20
_NAMES_THEN_DAMAGES = rf"(?i)([^()]*/[^()]*?[^\W\d]):? ((?:{DICE}|{RANGE})[^()]*)"
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
# "two claws", but not "two handed sword".
_COUNT_IN_WORDS = re.compile(rf"({'|'.join(_NUMBERS)}) (?!hand(ed)?\b|weapon\b)", re.I)


class Attack(NamedTuple):
    """Whatever a cell tells of one attack. `joiner` ties it to the one before: "and", "or",
    "" for a mere slash or comma, or "apart" where nothing can tell.
    `stated` bonuses cannot be a weapon's magic plus. An `is_open` one is left to the game."""

    name: str = ""
    times: Fraction | None = None
    bonuses: tuple[int, ...] = ()
    damage: Damage | None = None
    kind: str = ""
    joiner: str = ""
    stated: bool = False
    is_open: bool = False


def split_off_damages(text: str) -> tuple[str, str]:
    """Claw/claw/bite (1d3/1d3/1d6) is an attacks cell and a damage cell in one."""
    found = re.fullmatch(r"([^()]*)\(([^()]*)\)", text) or re.fullmatch(_NAMES_THEN_DAMAGES, text)
    if found and not has_dice(found[1]) and "+" not in found[1]:
        damages = in_damage_cell(found[2]) if re.match(rf"{DICE}|{RANGE}", found[2]) else []
        if len(damages) > 1 and "or" not in {one.joiner for one in damages}:
            return found[1].strip(), found[2]
    return text, ""


def in_attacks_cell(text: str) -> list[Attack]:
    text = _plain(text)
    if values.is_blank(text) or text == "0":
        return []
    with suppress(ValueError):
        return [Attack(times=values.attacks(text))]
    if varying := re.match(_VARYING, text, re.I):  # which only words can tell
        first, *others = in_attacks_cell(text[varying.end() :]) or [Attack()]
        return [first._replace(name=f"{first.name} ({varying[1]} a round)".strip()), *others]
    if not re.search(r"[^\W\dx]", text):
        values.attacks(text)  # which says what is wrong with the number
    if re.search(r"\bhit:", text, re.I):
        return [_from_prose(text)]
    parts: list[tuple[str, str]] = []
    for sign, piece in _pieces(text):
        if parts and _goes_on(parts[-1][1], sign, piece):
            parts[-1] = parts[-1][0], parts[-1][1] + sign + piece
        else:
            parts.append((sign, piece))
    return [_described(piece)._replace(joiner=_joiner(sign)) for sign, piece in parts]


def in_damage_cell(text: str, has_choices: bool = False) -> list[Attack]:
    """`has_choices` if the row's attacks do, so that "or special" is the damage of one."""
    text = _plain(text)
    if values.is_blank(text):
        return []
    if not _SO_MANY_ROLLS.match(text) and (found := bare_dice(text)):
        return [Attack(damage=found)]
    if _begins_with_name(text):
        return in_attacks_cell(text)
    parts: list[tuple[str, str]] = []
    for sign, piece in _pieces(text):
        is_choice = has_choices and _joiner(sign) == "or"
        if parts and not is_choice and not _is_another_damage(parts[-1][1], sign, piece):
            parts[-1] = parts[-1][0], parts[-1][1] + sign + piece
        else:
            parts.append((sign, piece))
    attacks = []
    for sign, piece in parts:
        count = None
        if times := _SO_MANY_ROLLS.match(piece):
            piece, count = piece[times.end() :], Fraction(times[1])
        elif len(parts) > 1 and (times := _TIMES.search(piece)) and "/" not in piece:
            piece, count = piece[: times.start()], Fraction(times[1])
        attacks += _with_alternative(Attack(times=count, joiner=_joiner(sign)), piece)
    return attacks


def names_in(text: str) -> list[Attack]:
    """A weapon's name, taken as a list of names."""
    return [Attack(piece, joiner=_joiner(sign)) for sign, piece in _pieces(text)]


def _plain(text: str) -> str:
    values.undated(text)
    text = re.sub(r"(?<=[0-9]) ?d (?=[0-9])|(?<=[0-9]) d(?=[0-9])", "d", spaced(plain_signs(text)))
    # Square brackets gather a routine, which the "or" beside them tells as well.
    return re.sub(r"(^|or )\[([^\[\]]*)\](?= or|$)", r"\1\2", text.lstrip("'"))


def _pieces(text: str) -> list[tuple[str, str]]:
    """Cuts at each joiner outside brackets, and keeps it with the piece that it comes before."""
    pieces, sign, start = [], "", 0
    for found in _JOINER.finditer(text):
        before = text[: found.start()]
        if sum(map(before.count, "([")) <= sum(map(before.count, ")]")):
            pieces.append((sign, text[start : found.start()]))
            sign, start = found[0], found.end()
    return [piece for piece in [*pieces, (sign, text[start:])] if piece[1]] or [("", text)]


def _joiner(sign: str) -> str:
    if "or" in sign.lower():
        return "or"
    return "and" if re.search(r"and|[&+]", sign, re.I) else ""


def _begins_with_name(text: str) -> bool:
    """Like "2 claws (1d4)" and "bite 1d6", but not "1 + rot" or "poison (2d6 on a failed save)"."""
    if re.match(r"[0-9]+ ?[x×] ?[^\W\dd]", text) or re.search(r"\bhit:", text, re.I):
        return True
    if re.fullmatch(r"[^0-9]*\([^()]*\b(save|dc)\b[^()]*\)", text, re.I):
        return False
    name = rf"(?:[0-9]+ )?(?!{DICE})[^\W\d][^0-9]*(?:[+-][0-9][^()]*?)?"
    found = re.match(rf"({name})(?:{DICE}|{RANGE})", text, re.I)
    not_names = r"\b(plus|or|save|dc|if|by|as|see|special|damage|drains?|then)\b| \+ "
    return found is not None and not re.search(not_names, found[1], re.I) and found[1][-1] in " (:"


def _goes_on(before: str, sign: str, piece: str) -> bool:
    """Whether a piece of an attacks cell tells more of the attack before it."""
    if re.match(
        rf"{DICE}|{AVERAGED}|{RANGE}|[+-][0-9]+(?! (?!melee|ranged|to hit)\w)", piece, re.I
    ):
        return True
    if re.match(rf"{_CRITICAL}|by weapon|(reach|range) [0-9]", piece, re.I):
        return True
    is_remark = "," in sign and has_dice(before) and "(" not in before  # bow 1d6, long range
    return ("+" in sign or is_remark) and not has_dice(piece) and not _COUNT.match(piece)


def _is_another_damage(before: str, sign: str, piece: str) -> bool:
    if re.match(_CRITICAL, piece, re.I) or re.search(r"\b(save|dc|if)\b|\. ", before, re.I):
        return False
    if "/" in sign:
        return not re.match(r"(round|rd|rnd|turn|level|day|hd)\b", piece, re.I)
    if re.search("and|&", sign) and bare_dice(before) and bare_dice(piece):
        return True  # unlike "1d6 and 1d4 fire"
    if _joiner(sign) == "and" or re.search(r"\b(save|dc|if|vs|per|on)\b", piece, re.I):
        return False
    return bool(re.match(rf"{DICE}|{AVERAGED}|{RANGE}", piece, re.I))


def _with_alternative(attack: Attack, text: str) -> list[Attack]:
    """1d6 (1d8) is one weapon used in two ways."""
    two_hands = r"(?:two[- ]hand(?:ed|s)|2h|versatile)"
    roll = rf"{DICE}[-+0-9 ]*?"
    other = rf"\((?:{two_hands}:? )?({roll})(?: {two_hands})?\)"
    found = re.fullmatch(rf"({roll}(?: [^\W\d]+)?) ?{other}(.*)", text, re.I)
    if not found:
        return [attack._replace(damage=read_damage(text))]
    kind = "two-handed" if re.search(two_hands, text, re.I) else ""
    first, second = (read_damage(found[n] + found[3]) for n in (1, 2))
    return [attack._replace(damage=first), Attack(damage=second, kind=kind, joiner="or")]


def _from_prose(text: str) -> Attack:
    """Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing"""
    head, *damage = re.split(r"\bhit: ?", text, flags=re.I)
    bonus = re.search(r"([+-][0-9]+) to hit|roll: ([+-][0-9]+)", head, re.I)
    if len(damage) > 1 or not bonus:
        raise ValueError(f"{quoted(text)} is not one attack. Write each like Bite +4 (1d6+2).")
    name = re.split(r"[.:]|\b(?:melee|ranged)\b|[+-][0-9]+ to hit", head, flags=re.I)[0].strip()
    kind = "missile" if re.search("(?<!or )ranged", head, re.I) else ""
    bonuses = values.bonuses(bonus[1] or bonus[2])
    return Attack(name, None, bonuses, read_damage(damage[0].rstrip(".")), kind, stated=True)


def _described(text: str) -> Attack:
    """A count, a name, a bonus and damage, of which any may be missing."""
    count = None
    if found := _COUNT.match(text) or re.match(r"([1-9]) (?=\(|\+ )", text):
        count, text = Fraction(found[1]), text[found.end() :]
    elif found := _COUNT_IN_WORDS.match(text):
        count, text = Fraction(_NUMBERS.index(found[1].lower()) + 1), text[found.end() :]
    if count and re.fullmatch(r"\([^()0-9]*\)", text):  # 2 (claws)
        return Attack(text[1:-1], count)
    head, damage = _head_and_damage(text)
    attack = Attack(times=count, damage=read_damage(damage) if damage else None)
    if found := _BONUSES.search(head) or re.match(r"([+-][0-9]+)() ", head):
        stated = bool(found[2]) or "/" in found[1] or head[: found.start()].endswith("(")
        kind = "missile" if "ranged" in found[2].lower() else ""
        attack = attack._replace(bonuses=values.bonuses(found[1]), kind=kind, stated=stated)
        head = head[: found.start()].rstrip(" (") + head[found.end() :]
    name = head.strip(" ,:;(/")
    if times := _TIMES.search(name) or re.search(r" \(([1-9])\)$", name):
        name, attack = name[: times.start()], attack._replace(times=Fraction(times[1]))
    if re.match(r"[0-9]", name):
        raise ValueError(f"{quoted(text)} is not an attack. Write it like 2 claws (1d4).")
    return attack._replace(name=name)


def _head_and_damage(text: str) -> tuple[str, str]:
    if times := re.search(r"(?<=\)) ?[x×] ?[1-9]$", text):  # claw (1d4) x2
        head, damage = _head_and_damage(text[: times.start()])
        return f"{head.rstrip(' (')} {times[0].strip()}", damage
    start = re.search(rf"{AVERAGED}|{DICE}|(?<![+-]){RANGE}", text, re.I)
    bracket = re.search(r"\((?![+-][0-9]|[x×][0-9])[^()]*\)$", text)
    if not start and bracket:  # touch (energy drain)
        return text[: bracket.start()], bracket[0][1:-1]
    if not start:
        return text, ""
    head, damage = text[: start.start()], text[start.start() :]
    if head.count("(") > head.count(")"):
        opening = head.rindex("(")
        if not re.search(r"[+-][0-9]", head[opening:]):  # its words are part of the damage
            head, damage = head[:opening], text[opening + 1 :]
        damage = re.sub(r"^((?:[^()]|\([^()]*\))*)\)", r"\1", damage)  # its closing bracket
    return head, damage.strip()
