"""The attacks of one row of a list: their names, counts, bonuses and damage."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple, TypeVar

from ..core.errors import Answer, InputError, Problem, quoted
from ..core.formula import plus
from ..core.remember import remembered
from . import attacks, routines, values
from .armour import Armour
from .attacks import Attack
from .calculator import Calculator
from .damage import DICE, Damage, has_dice, spaced
from .model import Weapon
from .questions import question
from .records import Listing, Record
from .strength import flat_part, magic_plus

T = TypeVar("T")
SAYS_STRENGTH = re.compile(r" ?\((with|without) STR\)$", re.I)
_DICE_TIMES = re.compile(rf"({DICE}(?: ?[-+] ?[0-9]+)?) ?\(?[x×] ?([2-9])\)?( [^/,;]*)?", re.I)
_MAGIC = 5  # the most that a weapon's plus is likely to be
_NAME_BESIDE_BONUS = re.compile(r"[^()]*\(([^()0-9]+)\)")  # +4 (shortbow)


class Armed(NamedTuple):
    """`said` if the row tells whether the damage holds STR."""

    weapon: Weapon
    said: bool


class WeaponReader:
    """Gathers its `problems`, so that one run reports those of every cell. Without a
    `calculator`, the size of the damage is left to the caller to check."""

    def __init__(
        self,
        listing: Listing,
        armour: Armour,
        is_party: bool,
        calculator: Calculator | None,
        bonus_from_game: bool,
    ) -> None:
        self.listing, self.armour, self.is_party = listing, armour, is_party
        self.calculator, self.bonus_from_game = calculator, bonus_from_game
        self.problems: list[Problem] = []

    @contextmanager
    def blaming(self, record: Record, field: str) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            self.problems.append(self.listing.problem(record, field, str(error)))
        except InputError as error:
            here = self.listing.problem(record, field, "")
            self.problems += (one if one.file else one.at(here) for one in error.problems)

    @remembered
    def once(self, read: Callable[..., T], *cells: object) -> T:
        """What a reader makes of some cells. Those of a long list are much the same."""
        return read(*cells)

    def read(self, record: Record, first_routine: int) -> list[Armed]:
        """A weapon's kind is empty unless its attack tells it, like "bow +4 ranged"."""
        before = len(self.problems)
        said = SAYS_STRENGTH.search(record.text("damage"))
        name, damage = record.text("weapon"), SAYS_STRENGTH.sub("", record.text("damage"))
        listed: list[Attack] = []
        damages: list[Attack] = []
        with self.blaming(record, "attacks"):
            routine = record.text("attacks")
            if not damage:
                routine, damage = attacks.split_off_damages(routine)
            listed = self.once(attacks.in_attacks_cell, routine)
        with self.blaming(record, "damage"):
            damage = self._without_times(record, damage, listed)
            damages = self.once(attacks.in_damage_cell, damage, len(routines.rounds(listed)) > 1)
        with self.blaming(record, "weapon"):
            if not damage and has_dice(name):
                name, damages = "", attacks.in_damage_cell(name)
        bonuses = self._bonuses(record)
        if len(self.problems) > before:
            return []
        name = "" if values.is_blank(name) else name
        if not name and not any(one.name for one in (*listed, *damages)):
            beside_bonus = _NAME_BESIDE_BONUS.fullmatch(record.text("attack_bonus"))
            name = beside_bonus[1] if beside_bonus else ""
        found = self._attacks(record, name, listed, damages, bonuses)
        self._check_limits(record, found)
        if len(self.problems) > before:
            return []
        armed = []
        for number, together in enumerate(routines.rounds(found), first_routine):
            for one in together:
                weapon = _weapon(one, number if len(together) > 1 else 0)
                complete = said[1].lower() == "with" if said else _is_from_stat_block(one)
                weapon = weapon._replace(complete=complete or not self.is_party)
                armed.append(Armed(weapon, bool(said) or weapon.complete))
        return armed

    def _without_times(self, record: Record, damage: str, listed: list[Attack]) -> str:
        """Respells 1d6 x2 in a way that has one reading."""
        if not (found := _DICE_TIMES.fullmatch(spaced(damage))):
            return damage
        dice, times, words = found[1], found[2], found[3] or ""
        meaning = self.armour.settings.damage_times
        if not meaning and [one.times for one in listed] == [int(times)]:
            meaning = "attacks"
        if meaning == "attacks":
            return f"{times} x {dice}{words}"
        if meaning == "multiplier":
            return f"({dice})*{times}{words}"
        if meaning == "critical":
            return f"{dice}/x{times}{words}"
        readings = {
            "attacks": f"it is {times} attacks of {dice}",
            "multiplier": f"it is one roll of {dice}, times {times}",
            "critical": f"it is {dice}, and the x{times} is for critical hits",
        }
        answers = (Answer(text, f'damage_times = "{key}"') for key, text in readings.items())
        doubt = f"{quoted(damage)} can be read in three ways."
        raise InputError(question(self.listing.problem(record, "damage", doubt), *answers))

    def _check_limits(self, record: Record, found: list[Attack]) -> None:
        if not self.calculator:
            return
        for damage in (one.damage for one in found if one.damage and one.damage.dice):
            assert damage.dice
            with self.blaming(record, record.damage_field):
                self.calculator.check_damage(plus(damage.dice, *(x.dice for x in damage.extras)))

    def _bonuses(self, record: Record) -> tuple[int, ...]:
        found: tuple[int, ...] = ()
        with self.blaming(record, "attack_bonus"):
            found = self.once(values.bonuses, record.text("attack_bonus"))
        with self.blaming(record, "thac0"):
            if not values.is_blank(record.text("thac0")):
                bonus = self.armour.bonus(record.text("thac0"))
                if found and found != (bonus,):
                    cause = f"means a bonus of {bonus}, but the row also gives {found[0]}."
                    raise ValueError(f"{cause} Keep the one that is the whole bonus.")
                found = (bonus,)
        return found

    def _attacks(
        self,
        record: Record,
        name: str,
        listed: list[Attack],
        damages: list[Attack],
        bonuses: tuple[int, ...],
    ) -> list[Attack]:
        if not (name or listed or damages or bonuses):
            return []
        found: list[Attack] = []
        with self.blaming(record, "damage"):
            usual = self.armour.settings.listed_damage
            try:
                found = routines.combined(name, listed, damages, usual, self.is_party)
            except routines.RoutineOrChoiceError:
                raise self._routine_or_choice(record, len(damages) or len(listed)) from None
            if record.text("attacks") == "0" and has_dice(record.text("damage")):
                cure = "Write the number of attacks, like 1, or a dash for the damage."
                message = f"is 0, but the row has damage. {cure}"
                self.problems.append(self.listing.problem(record, "attacks", message))
            expected = "damage" in record.columns and not record.text("damage")
            if expected and not any(one.damage for one in found):
                raise ValueError("is empty. Fill it in, with a dash if there is none.")
        column = "attack_bonus" if "attack_bonus" in record.columns else "thac0"
        with self.blaming(record, column):
            found = [_one_bonus(one, bonuses) for one in found]
            expected = column in record.columns or self.is_party
            typed = record.text("attack_bonus") or record.text("thac0")
            if self.bonus_from_game and not typed:
                self._ask_about_pluses(record, found)
                found = [a if a.bonuses else a._replace(bonuses=(0,), is_open=True) for a in found]
            has_damage = any(one.damage and one.damage.dice for one in found)
            if expected and has_damage and not typed and not any(a.bonuses for a in found):
                raise ValueError("is empty. Fill in the bonus, or a dash if nothing is rolled.")
            found = routines.with_bonuses(found, bonuses)
        if len(found) > 1:
            # Beside other attacks, one that is only named is not rolled: "1 bite or breath".
            found = [one if one.damage or one.times else one._replace(bonuses=()) for one in found]
        if len(found) > 1 or not name:
            found = [one._replace(name=one.name[:1].upper() + one.name[1:]) for one in found]
        return routines.told_apart(found)

    def _ask_about_pluses(self, record: Record, found: list[Attack]) -> None:
        """Where a game can work the bonus out, the +1 of "Axe +1" may be magic."""
        columns, at = self.listing.columns, record.columns.get("attacks")
        plus = next((one.bonuses[0] for one in found if one.bonuses and not one.stated), 0)
        if self.is_party and at is not None and at not in columns.explained and 0 < plus <= _MAGIC:
            doubt = f"{quoted(record.text('attacks'))} can be read in two ways."
            magic = Answer(f"{plus:+} is the weapon's magic", columns.line(at, "weapon"))
            whole = Answer("it is the whole bonus to hit", columns.line(at, "attacks"))
            raise InputError(question(self.listing.problem(record, "attacks", doubt), magic, whole))

    def _routine_or_choice(self, record: Record, number: int) -> InputError:
        field = record.damage_field
        doubt = f"{quoted(record.text(field))} can be read in two ways."
        routine = Answer(f"it is {number} attacks in one round", 'listed_damage = "routine"')
        choice = Answer("it is a choice of one of them", 'listed_damage = "choice"')
        return InputError(question(self.listing.problem(record, field, doubt), routine, choice))


def _one_bonus(attack: Attack, of_row: tuple[int, ...]) -> Attack:
    """In "sword +1 (1d8+1)" beside a column of bonuses, the +1 is magic."""
    if not of_row or not attack.bonuses or attack.stated or attack.bonuses == of_row:
        return attack
    (plus,) = attack.bonuses
    if attack.damage and attack.damage.dice and flat_part(attack.damage.dice) == plus:
        return attack._replace(name=f"{attack.name} {plus:+}", bonuses=())
    cause = f"gives a bonus of {of_row[0]}, but {quoted(attack.name)} has {plus:+}."
    raise ValueError(f"{cause} Keep the one that is the whole bonus.")


def _is_from_stat_block(attack: Attack) -> bool:
    """Such damage holds STR, unless all that it adds is the weapon's magic."""
    if not (attack.damage and attack.damage.dice and attack.damage.averaged):
        return False
    magic = magic_plus(attack.name)
    return not magic or flat_part(attack.damage.dice) != magic


def _weapon(attack: Attack, routine: int) -> Weapon:
    damage = attack.damage or Damage()
    return Weapon(
        attack.name,
        attack.bonuses[0] if attack.bonuses else None,
        damage.dice,
        attack.kind,
        attack.times or Fraction(1),
        damage.words,
        damage.extras,
        routine=routine,
        later=tuple(bonus - attack.bonuses[0] for bonus in attack.bonuses[1:]),
        bonus_is_open=attack.is_open and bool(attack.bonuses),
    )
