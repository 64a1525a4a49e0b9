"""Which column of a list is which: by the campaign's word, by its heading, and by its cells."""

import re
from collections.abc import Mapping
from contextlib import suppress

from ..core import limits
from ..core.errors import Answer, InputError, Problem, nearest, quoted
from ..core.files import plain_signs
from . import bonus_dice, headers, saves, values
from .damage import DICE, has_dice
from .damage_columns import DIE, holds_bonus, may_be_sides
from .grid import Grid
from .guesses import bears_out
from .headers import LAST_RESORT, UNSURE, Heading
from .questions import column_line, question

_LIKELY_THAC0S = range(10, 22)
_BARE_ROLL = rf"{DICE}(?![0-9]| [^\W\d]+ \({DICE})"  # not the count in "2d4 tentacles (1d3)"


class Columns:
    """`used` has the columns that are read, by index. `key` is the campaign's key for `named`."""

    def __init__(self, grid: Grid, key: str, named: Mapping[str, str]) -> None:
        self.grid, self.key = grid, key
        self.problems: list[Problem] = []
        self.notes: list[Problem] = []
        self.explained = self._explained(named)
        usual = {at: found for at, text in enumerate(grid.header) if (found := headers.read(text))}
        self.used = usual | self.explained
        self._drop_other_things()
        self._settle_groups()
        self._drop_needless_last_resorts()
        for at in sorted(self.used.keys() - self.explained.keys()):
            self._settle_attack(at)
        self._drop_doubles()
        self._settle_damage_parts()
        self._find_misspelt()
        if self.problems:
            raise InputError(*self.problems)

    @property
    def fields(self) -> set[str]:
        return {heading.field for heading in self.used.values()}

    @property
    def skipped(self) -> list[int]:
        """Those that hold none of our fields, though the campaign does not say to skip them."""
        heard_of = self.used.keys() | self.explained.keys()
        return [at for at, text in enumerate(self.grid.header) if text and at not in heard_of]

    def cells(self, at: int) -> list[str]:
        found = (plain_signs(row[at]) for _, row in self.grid.rows if at < len(row))
        return [cell for cell in found if not values.is_blank(cell)]

    def line(self, at: int, meaning: str) -> str:
        return column_line(self.key, self.grid.header[at], meaning)

    def problem(self, at: int | None, message: str) -> Problem:
        row = self.grid.header_row
        column = "" if at is None else f", column {headers.letter(at)}"
        return Problem(self.grid.file, f"row {row}{column}", message, (row,))

    def _explained(self, named: Mapping[str, str]) -> dict[int, Heading]:
        found = {}
        for name, meaning in named.items():
            wanted = headers.squashed(name)
            places = [n for n, h in enumerate(self.grid.header) if headers.squashed(h) == wanted]
            if not places:
                cause = f"has no column {quoted(name)}, which {self.key} names."
                cure = nearest(name, filter(None, self.grid.header[:50]))
                self.problems.append(self.problem(None, f"{cause} {cure}"))
            for at in places:
                usual = headers.read(self.grid.header[at])
                found[at] = Heading(meaning, usual.group if usual else "")
        return found

    def _drop_other_things(self) -> None:
        for at, heading in list(self.used.items()):
            text = self.grid.header[at]
            if heading.meaning == "skip":
                del self.used[at]
            elif at not in self.explained and not bears_out(heading.meaning, text, self.cells(at)):
                del self.used[at]
                if heading.meaning.endswith("traits"):
                    cause = f"{quoted(text)} holds sentences, so it changes no weapon."
                    line = self.line(at, heading.meaning)
                    cure = f"If it should, add to campaign.toml: {line}"
                    note = Problem(self.grid.file, "", cause)
                    self.notes.append(note.with_cure(cure, offer=line))
        if "damage" not in self.fields:
            for at, heading in self.used.items():
                if heading.meaning in headers.SECOND_DAMAGES:  # with no first
                    self.used[at] = heading._replace(meaning="damage")

    def _settle_groups(self) -> None:
        """A group of columns is a weapon of its own only if it has damage."""
        groups = {heading.group for heading in self.used.values()} - {""}
        armed = {
            heading.group
            for at, heading in self.used.items()
            if heading.field == "damage" or (heading.group and any(map(has_dice, self.cells(at))))
        }
        for at, heading in list(self.used.items()):
            if heading.group and heading.group not in armed:
                if at in self.explained:
                    self.used[at] = heading._replace(group="")
                elif len(groups) == 1:
                    self.used[at] = heading._replace(group="", rank=heading.rank + LAST_RESORT)
                else:
                    del self.used[at]

    def _drop_needless_last_resorts(self) -> None:
        """A column like "Bonus" or "Actions" is read only if the list has nothing better."""
        better = {h.field for h in self.used.values() if not h.is_last_resort}
        for at, heading in list(self.used.items()):
            if not heading.is_last_resort:
                continue
            if heading.field in ("attack_bonus", UNSURE) and better & {"attack_bonus", "thac0"}:
                del self.used[at]
            elif heading.field == "attacks":
                is_prose = any(len(cell) > limits.NAME_LETTERS for cell in self.cells(at))
                if is_prose or "damage" in better:
                    del self.used[at]

    def _settle_attack(self, at: int) -> None:
        heading = self.used[at]
        if heading.meaning not in (UNSURE, "attacks", "attack_bonus"):
            return
        cells = self.cells(at)
        others = {
            h.field for n, h in self.used.items() if n != at and h.group in ("", heading.group)
        }
        has_bonus = bool(others & {"attack_bonus", "thac0"})
        if heading.meaning == "attack_bonus":
            has_thac0 = any(self.cells(n) for n, h in self.used.items() if h.field == "thac0")
            if not has_thac0 and "attack_bonus" not in others and self._may_be_thac0(at, cells):
                self._ask(at, cells[0], "thac0", f"it is THAC0 {cells[0]}")
            return
        rolls = [cell for cell in cells if re.match(_BARE_ROLL, cell, re.I)]
        if len(rolls) * 2 > len(cells) and "damage" not in others:
            self.used[at] = heading._replace(meaning="damage")
            return
        meaning = _meaning_of(cells)
        if heading.meaning == "attacks" and (meaning != "attack_bonus" or has_bonus):
            return
        if meaning is None and not has_bonus and "attacks" not in others:
            most = max(cells, key=len)
            self._ask(at, most, "attacks", f"it is the number of attacks, {most} a round")
        meaning = meaning or ("attacks" if has_bonus else "attack_bonus")
        if meaning == "attacks" and "attacks" in others and "weapon" not in others:
            meaning = "weapon"
        self.used[at] = heading._replace(meaning=meaning)

    def _may_be_thac0(self, at: int, cells: list[str]) -> bool:
        """Old-school lists put the roll needed under "To hit"."""
        if "bonus" in headers.words_of(self.grid.header[at]) or not cells:
            return False
        if not all(re.fullmatch("[0-9]{2}", c) and int(c) in _LIKELY_THAC0S for c in cells):
            return False
        acs = []
        for cell in (c for n, h in self.used.items() if h.field == "ac" for c in self.cells(n)):
            with suppress(ValueError):
                acs.append(values.pair(cell)[0])
        return max(acs, default=0) <= 10

    def _ask(self, at: int, cell: str, meaning: str, reading: str) -> None:
        bonus = Answer(f"it is the attack bonus, +{cell} to hit", self.line(at, "attack_bonus"))
        other = Answer(reading, self.line(at, meaning))
        self.problems.append(question(self._doubt(at, cell), bonus, other))

    def _drop_doubles(self) -> None:
        first: dict[tuple[str, str], int] = {}
        for at in sorted(self.used, key=lambda at: (not self.cells(at), self.used[at].rank)):
            heading = self.used[at]
            rival = first.setdefault((heading.field, heading.group), at)
            if rival == at or heading.field in headers.JOINED_FIELDS:
                continue
            if heading.rank == self.used[rival].rank and self.cells(at):
                one, other = (quoted(self.grid.header[n]) for n in (rival, at))
                doubt = self.problem(at, f"{one} and {other} both mean {heading.field}.")
                keep_one = Answer(f"{one} is the one to read", self.line(rival, heading.meaning))
                keep_other = Answer(f"{other} is", self.line(at, heading.meaning))
                if headers.squashed(one) == headers.squashed(other) or at in self.explained:
                    self.problems.append(
                        doubt._replace(message=f"{doubt.message} Rename or remove one.")
                    )
                else:
                    self.problems.append(question(doubt, keep_one, keep_other))
            del self.used[at]

    def _settle_damage_parts(self) -> None:
        """Some lists spread 2d6+1 over columns. One that only repeats the damage is not read."""
        damages = {h.group: at for at, h in self.used.items() if h.field == "damage"}
        counted = {h.group for h in self.used.values() if h.field == "dice_count"}
        for at, heading in list(self.used.items()):
            if heading.field in headers.DAMAGE_PARTS and heading.group not in damages:
                del self.used[at]
            elif at in self.explained:
                continue
            elif heading.meaning == "damage_bonus":
                self._settle_damage_bonus(at, damages[heading.group])
            elif heading.meaning == "damage" and may_be_sides(self.grid.header[at], self.cells(at)):
                if heading.group in counted:
                    self.used[at] = heading._replace(meaning=DIE)
                    continue
                cell = self.cells(at)[0]
                die = Answer(f"it is a d{cell}", self.line(at, DIE))
                points = Answer(f"it is always {cell} points", self.line(at, "damage"))
                self.problems.append(question(self._doubt(at, cell), die, points))

    def _settle_damage_bonus(self, at: int, damage_at: int) -> None:
        for _, row in self.grid.rows:
            if max(at, damage_at) < len(row) and not holds_bonus(row[damage_at], row[at]):
                damage = quoted(row[damage_at])
                added = Answer(f"it is added to {damage}", self.line(at, "damage_bonus"))
                apart = Answer(f"the damage is just {damage}", self.line(at, "skip"))
                self.problems.append(question(self._doubt(at, row[at]), added, apart))
                return
        del self.used[at]

    def _doubt(self, at: int, cell: str) -> Problem:
        heading = quoted(self.grid.header[at])
        return self.problem(at, f"{quoted(cell)} under {heading} can be read in two ways.")

    def _find_misspelt(self) -> None:
        absent = {"name", "strength", "ac", *headers.WEAPON_FIELDS} - self.fields
        if self.fields & {"attack_bonus", "thac0"}:
            absent -= {"attack_bonus", "thac0"}
        for at in self.skipped:
            text = self.grid.header[at]
            is_known = headers.read(text) or headers.squashed(text) == "hits"  # hit points
            if not is_known and (field := headers.misspelt(text, absent)):
                cause = f'{quoted(text)} is not a known column. Did you mean "{field}"?'
                line = self.line(at, "skip")
                cure = f"If not, add this line at the top of campaign.toml: {line}"
                self.problems.append(self.problem(at, cause).with_cure(cure, offer=line))


def _meaning_of(cells: list[str]) -> str | None:
    """Of a column headed "Attack". None if its cells are plain numbers, which leaves it open."""
    if all(re.fullmatch(r"[1-9][0-9]?(\.0)?", cell) for cell in cells):
        return None
    bonuses = []
    for cell in cells:
        with suppress(ValueError):
            plain = bonus_dice.split(cell)[0] if cell[0] in "+-" else cell
            if saves.read(cell) or (not has_dice(plain) and values.bonuses(plain)):
                bonuses.append(cell)
    signed = any(cell[0] in "+-0" or saves.read(cell) for cell in bonuses)
    if signed and len(bonuses) * 2 >= len(cells):
        return "attack_bonus"
    return "attacks" if re.search("[0-9]", "".join(cells)) else "weapon"
