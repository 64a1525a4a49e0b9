"""A list's rows in one form: a weapon a row, with what a heading says put into its cells.

The browser page merges just these cells into its lists, so they keep their meaning there.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..core.errors import Problem, quoted
from . import values
from .columns import Columns
from .damage import has_dice
from .damage_columns import DIE, joined
from .grid import Grid
from .headers import FURTHER_FIELDS, JOINED_FIELDS, WEAPON_FIELDS, letter

_SAID_IN_CELLS = {
    "strength_score": "score",
    "ascending_ac": "ascending",
    "descending_ac": "descending",
    "damage_with_str": "with STR",
    "damage_without_str": "without STR",
}
_TOTALS = re.compile(r"\W*(\w+ |sub-?)?(totals?( \w+)?|sum|averages?|avg|mean)\W*", re.I)
_MOST_NAMED = 20


class Record(NamedTuple):
    """`cells` and their `columns` are by field. `surplus` tells of cells past the last heading.
    `others` are the filled cells of no field, each with its column."""

    row: int
    cells: dict[str, str]
    columns: dict[str, int]
    surplus: bool = False
    others: tuple[tuple[int, str], ...] = ()

    def text(self, field: str) -> str:
        return self.cells.get(field, "")

    def having(self, **cells: str) -> "Record":
        return self._replace(cells=self.cells | cells)

    @property
    def damage_field(self) -> str:
        """Where the row tells its damage."""
        return next((f for f in ("damage", "attacks", "weapon") if self.text(f)), "damage")


class Listing:
    """A party or monster list. `key` is the campaign's key for `named`."""

    def __init__(self, grid: Grid, key: str, named: Mapping[str, str]) -> None:
        self.file, self.grid = grid.file, grid
        self.columns = Columns(grid, key, named)
        self.notes = [*grid.notes]
        self.records: list[Record] = []
        groups, skipped = self._groups(), self.columns.skipped
        for number, row in grid.rows:
            records = self._records(number, row, groups)
            others = [(at, row[at]) for at in skipped if any(row[at : at + 1])]
            if self.records or records[0].cells:  # else they are nobody's
                filled = tuple(cell for cell in others if not values.is_blank(cell[1]))
                records[0] = records[0]._replace(others=filled)
            if _is_totals(row, records[0]):
                self.notes.append(f"{self.file}: skipped row {number}, a row of totals.")
            else:
                self.records += (one for one in records if one.cells or one.surplus or one.others)

    def problem(self, record: Record, field: str, message: str) -> Problem:
        place = f"row {record.row}"
        if (at := record.columns.get(field)) is not None:
            place += f", column {letter(at)} ({self.grid.header[at]})"
        return Problem(self.file, place, message, (record.row, field))

    def surplus_cells(self, record: Record) -> Problem:
        cure = 'Put "quotes" around a cell that holds a comma.'
        message = f"has more cells than there are headings. {cure}"
        return Problem(self.file, f"row {record.row}", message, (record.row,))

    def code_page_notes(self, records: Iterable[Record]) -> list[str]:
        """A code page cannot be told from a few letters, so the user must check the names."""
        cells = (text for record in records for text in record.cells.values())
        accented = [text for text in cells if re.search(r"[^\W\x00-\x7f]", text)]
        if not (self.grid.code_page and accented):
            return []
        cause = f"is not Unicode, so it was read as {self.grid.code_page}: {some(accented)}."
        cure = 'If a letter is wrong, save the file as UTF-8 (in Excel, "CSV UTF-8").'
        return [f"{self.file} {cause} {cure}"]

    def _groups(self) -> dict[str, dict[str, int]]:
        """The columns of each weapon in a row. The first has the name, STR and AC too."""
        groups: dict[str, dict[str, int]] = {}
        for at, heading in sorted(self.columns.used.items()):
            groups.setdefault(heading.group, {})[heading.field] = at
        shared = groups.pop("", {})
        first = next(iter(groups), "")
        if not groups or "damage" in shared or shared.keys() & groups[first].keys():
            groups = {"": shared} | groups
        else:
            groups[first] |= shared
        for own in groups.values():
            if not own.keys() & {"attack_bonus", "thac0"}:
                own |= {key: shared[key] for key in ("attack_bonus", "thac0") if key in shared}
        return groups

    def _records(
        self, number: int, row: list[str], groups: dict[str, dict[str, int]]
    ) -> list[Record]:
        records: list[Record] = []
        for group, columns in groups.items():
            cells = {field: row[at] for field, at in columns.items() if any(row[at : at + 1])}
            for field in columns.keys() & JOINED_FIELDS:
                if text := self._gathered(row, columns[field]):
                    cells[field] = text
            telling = (cells.get(field, "") for field in ("weapon", "damage", "attacks"))
            if group and all(map(values.is_blank, telling)):
                of_weapon = (*WEAPON_FIELDS, *FURTHER_FIELDS)
                cells = {key: text for key, text in cells.items() if key not in of_weapon}
            elif group in values.KINDS:
                cells.setdefault("type", group)
            is_die = "damage" in columns and self.columns.used[columns["damage"]].meaning == DIE
            cells = joined(cells, is_die)
            for field in cells.keys() & columns.keys():
                cells[field] = _spelt_out(cells[field], self.columns.used[columns[field]].meaning)
            records.append(Record(number, cells, columns))
        records[0] = records[0]._replace(surplus=any(row[len(self.grid.header) :]))
        return records

    def _gathered(self, row: list[str], like: int) -> str:
        """The cells of all the columns that mean the same, such as "Traits" and "Rule"."""
        used = self.columns.used
        alike = [at for at in sorted(used) if used[at][:2] == used[like][:2] and at < len(row)]
        return ", ".join(row[at] for at in alike if not values.is_blank(row[at]))


def _spelt_out(text: str, meaning: str) -> str:
    if meaning == "strength_modifier" and text[0].isdigit():
        return f"+{text}"
    if meaning not in _SAID_IN_CELLS or values.is_blank(text) or values.is_error(text):
        return text
    if meaning == "strength_score" and not text.isdigit():
        return text
    return f"{text} ({_SAID_IN_CELLS[meaning]})"


def _is_totals(row: list[str], record: Record) -> bool:
    label = record.text("name") or next(filter(None, row))
    is_armed = re.search(r"[^\W\d]", record.text("weapon")) or has_dice(" ".join(row))
    return bool(_TOTALS.fullmatch(label)) and not is_armed


def some(texts: Iterable[str]) -> str:
    """For a message, which a long list would drown."""
    unique = list(dict.fromkeys(texts))
    more = f" and {len(unique) - _MOST_NAMED:,} more" if len(unique) > _MOST_NAMED else ""
    return ", ".join(map(quoted, unique[:_MOST_NAMED])) + more
