"""From rows of text to characters and their weapons."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from .. import limits
from ..arithmetic.strength import added
from ..errors import InputError, Problem, quoted
from ..rules.aids import StrengthRule
from . import headers, values
from .grid import Grid, read_grid
from .model import Character, Weapon
from .settings import Settings

T = TypeVar("T")
_WEAPON_FIELDS = ("weapon", "attack_bonus", "damage", "type", "attacks")


def read_party(
    path: Path, settings: Settings, most: int, strength_rule: StrengthRule | None
) -> tuple[tuple[Character, ...], list[str]]:
    """The characters, and notes for the user. With a STR rule, everyone needs a STR."""
    grid = read_grid(path)
    reader = _Reader(str(path), grid, settings, strength_rule)
    party = reader.characters(most)
    if reader.problems:
        raise InputError(*sorted(reader.problems, key=lambda problem: problem.field[:1]))
    skipped = ", ".join(map(quoted, dict.fromkeys(reader.skipped)))
    return party, grid.notes + [f"{path}: skipped the columns {skipped}."] * bool(skipped)


def surplus_cells(file: str, row: int) -> Problem:
    cure = 'Put "quotes" around a cell that holds a comma.'
    return Problem(file, f"row {row}", f"has more cells than there are headings. {cure}", (row,))


class _Reader:
    def __init__(
        self, file: str, grid: Grid, settings: Settings, strength_rule: StrengthRule | None
    ) -> None:
        self.file, self.grid, self.settings = file, grid, settings
        self.strength_rule = strength_rule
        self.problems: list[Problem] = []
        self.columns, self.skipped, mistakes = headers.match(grid.header)
        if strength_rule and "strength" not in self.columns:
            mistakes.append((None, 'there is no column "strength", which the STR rule needs.'))
        for index, message in mistakes:
            column = "" if index is None else f", column {headers.letter(index)}"
            place = f"row {grid.header_row}{column}"
            self.problems.append(Problem(file, place, message, (grid.header_row,)))
        self.descending = self._counts_down()

    def text(self, row: list[str], field: str) -> str:
        index = self.columns.get(field, len(row))
        return row[index] if index < len(row) else ""

    def complain(self, number: int, field: str, message: str) -> None:
        if field in self.columns:  # a missing column has been reported once already
            index = self.columns[field]
            place = f"row {number}, column {headers.letter(index)} ({self.grid.header[index]})"
            self.problems.append(Problem(self.file, place, message, (number, field)))

    def parsed(
        self, number: int, row: list[str], field: str, parse: Callable[[str], T]
    ) -> T | None:
        text = self.text(row, field)
        try:
            if len(text) > limits.NAME_LETTERS:
                raise ValueError(f"is longer than the limit of {limits.NAME_LETTERS} letters.")
            if not text and field not in ("type", "attacks"):
                raise ValueError("is empty. Fill it in.")
            return parse(text)
        except (ValueError, InputError) as error:
            self.complain(number, field, str(error))
            return None

    def characters(self, most: int) -> tuple[Character, ...]:
        rows_of: dict[str, list[tuple[int, list[str]]]] = {}
        name = ""
        for number, row in self.grid.rows:
            if any(row[len(self.grid.header) :]):
                self.problems.append(surplus_cells(self.file, number))
            elif any(self.text(row, field) for field in self.columns):
                name = self.text(row, "name") or name
                rows_of.setdefault(name, []).append((number, row))
        if len(rows_of) > most or any(len(rows) > limits.WEAPONS for rows in rows_of.values()):
            limit = f"{most:,} names with {limits.WEAPONS} weapons each"
            raise InputError(Problem(self.file, "", f"is past the limit of {limit}. Split it."))
        if not rows_of and not self.problems:
            raise InputError(Problem(self.file, "", "has headings but no rows. Add a character."))
        return tuple(self._character(rows) for rows in rows_of.values())

    def _character(self, rows: list[tuple[int, list[str]]]) -> Character:
        name = self.parsed(*rows[0], "name", str) or ""
        rows = rows if name else rows[:1]  # the others may not be the same character's
        strength = self._agreed(rows, "strength", self._strength, bool(self.strength_rule))
        ac = self._agreed(rows, "ac", self._armour, True)
        armed = [row for row in rows if any(self.text(row[1], f) for f in _WEAPON_FIELDS)]
        weapons = tuple(filter(None, [self._weapon(*row) for row in armed]))
        return Character(name, strength, ac or 0, weapons, rows[0][0])

    def _agreed(
        self,
        rows: list[tuple[int, list[str]]],
        field: str,
        parse: Callable[[str], int],
        needed: bool,
    ) -> int | None:
        """A value that any of a character's rows may give, but all must give alike."""
        first: tuple[int, list[str], int] | None = None
        for number, row in [r for r in rows if self.text(r[1], field)] or rows[:needed]:
            value = self.parsed(number, row, field, parse)
            if value is not None and first is None:
                first = number, row, value
            elif value is not None and first and value != first[2]:
                cause = f"differs from {quoted(self.text(first[1], field))} in row {first[0]}."
                cure = "One character has one value: correct it, or give this row its own name."
                self.complain(number, field, f"{quoted(self.text(row, field))} {cause} {cure}")
        return first[2] if first else None

    def _weapon(self, number: int, row: list[str]) -> Weapon | None:
        given = [field for field in ("attack_bonus", "thac0") if self.text(row, field)]
        given = given or ["attack_bonus" if "attack_bonus" in self.columns else "thac0"]
        parsers = {"attack_bonus": values.bonus, "thac0": self._thac0}
        bonuses = [self.parsed(number, row, field, parsers[field]) for field in given]
        if None not in bonuses and len(set(bonuses)) > 1:
            cause = f"means a bonus of {bonuses[1]}, but the row also gives {bonuses[0]}."
            self.complain(number, "thac0", f"{cause} Keep the one that is the whole bonus.")
        name = self.parsed(number, row, "weapon", str)
        damage = self.parsed(number, row, "damage", values.damage)
        kind = self.parsed(number, row, "type", values.kind)
        attacks = self.parsed(number, row, "attacks", values.attacks)
        if name and damage and kind and attacks and bonuses[0] is not None:
            return Weapon(name, bonuses[0], damage, kind, attacks)
        return None

    def _strength(self, text: str) -> int:
        score = values.strength(text)
        if self.strength_rule:
            added(self.strength_rule, score)
        return score

    def _counts_down(self) -> bool:
        """Whether plain ACs are descending. A file with THAC0 or a campaign that prints both
        leaves that open, and then ACs of 10 and up can only be ascending."""
        if self.settings.party_ac or self.settings.ac == "descending":
            return self.settings.party_ac != "ascending"
        if self.settings.ac == "ascending" and "thac0" not in self.columns:
            return False
        plain = []
        for _, row in self.grid.rows:
            with suppress(ValueError):
                value, bracketed = values.pair(self.text(row, "ac"))
                plain += [value] * (bracketed is None)
        return not (plain and min(plain) >= 10 and max(plain) > 10)

    def _armour(self, text: str) -> int:
        value, bracketed = values.pair(text)
        if bracketed is not None:
            self._check_pair(text, value + bracketed)
            return value if value > values.WORST_DESCENDING_AC else bracketed
        if self.descending and value > values.WORST_DESCENDING_AC:
            cure = 'If these count upwards, choose ascending AC or set party_ac = "ascending".'
            raise ValueError(f"{value} is too high for a descending AC. {cure}")
        return self.settings.armour_sum - value if self.descending else value

    def _thac0(self, text: str) -> int:
        value, bracketed = values.pair(text)
        if bracketed is None:
            return self.settings.armour_sum - value
        self._check_pair(text, value + bracketed)
        return bracketed

    def _check_pair(self, text: str, total: int) -> None:
        if total not in (19, 20):
            raise ValueError(f"{quoted(text)} disagrees with itself: the two add up to 19 or 20.")
        if total != self.settings.armour_sum and (
            self.descending or self.settings.ac != "ascending"
        ):
            cause = f"{quoted(text)} is for a game where unarmoured is AC {total - 10}."
            raise ValueError(f"{cause} Put unarmoured = {total - 10} in the campaign.")
