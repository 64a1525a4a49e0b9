"""From one row of a list to its weapons, with all that the row says beside their numbers."""

import re

from ..core.errors import Answer, InputError, quoted
from ..core.formula import Formula
from . import bonus_dice, properties, saves, second_damage, values
from .damage import has_dice
from .model import Save
from .properties import Properties
from .questions import question
from .records import Record
from .second_damage import TWO_HANDS
from .weapons import SAYS_STRENGTH, Armed, WeaponReader

_KEEPS_ITS_ABILITY = {"finesse": "finesse"}  # in two hands


class ArmsReader(WeaponReader):
    """Takes saves, bonus dice and second damages out of the cells, and reads what is left."""

    def arms(self, record: Record, first_routine: int) -> list[Armed]:
        before = len(self.problems)
        held = self._properties(record)
        said = SAYS_STRENGTH.search(record.text("damage"))
        suffix = said[0] if said else ""
        record = record.having(damage=record.text("damage").removesuffix(suffix))
        save, dice = None, None
        cells = (record.text(field) for field in ("save", "attack_bonus"))
        if any("basic" in cell.lower().split() and saves.read(cell) for cell in cells):
            held = held._replace(traits=(*held.traits, "basic save"))  # a rule may have that name
        with self.blaming(record, "save" if record.text("save") else "attack_bonus"):
            record, save = _without_save(record, bool(held.traits))
        with self.blaming(record, "attack_bonus"):
            bonus, dice = self.once(bonus_dice.split, record.text("attack_bonus"))
            record = record.having(attack_bonus=bonus)
        damage, seconds = second_damage.split(record.text("damage"), record.cells, held)
        if any(second.label == TWO_HANDS for second in seconds):
            held = held._replace(kind=held.one_handed)
        found: list[Armed] = []
        for label, text, field in [("", damage, "damage"), *seconds]:
            row, reuses = record, False
            if label and field in record.columns:
                row = row._replace(columns=row.columns | {"damage": row.columns[field]})
            with self.blaming(row, "damage"):
                text, reuses = self._reused(row, text, dice)
            for one in self.read(row.having(damage=text + suffix), first_routine + len(found)):
                weapon = one.weapon._replace(
                    kind=one.weapon.kind or held.kind,
                    ability=held.ability,
                    traits=held.traits,
                    save=save,
                    bonus_dice=dice,
                    reuses_dice=reuses,
                )
                if label == TWO_HANDS:
                    ability = held.ability or _KEEPS_ITS_ABILITY.get(held.kind, "")
                    weapon = weapon._replace(kind="two-handed", ability=ability)
                if label:
                    weapon = weapon._replace(name=f"{weapon.name}, {label}")
                found.append(one._replace(weapon=properties.with_critical_tail(weapon)))
            if len(self.problems) > before:
                return []
        return found

    def _properties(self, record: Record) -> Properties:
        held = Properties()
        with self.blaming(record, "type"):
            held = self.once(properties.read, record.text("type"), record.text("traits"))
        with self.blaming(record, "ability"):
            held = held._replace(ability=properties.ability(record.text("ability")) or held.ability)
        with self.blaming(record, "critical"):
            held = held._replace(traits=held.traits + properties.critical(record.text("critical")))
        return held

    def _reused(self, record: Record, damage: str, dice: Formula | None) -> tuple[str, bool]:
        try:
            return bonus_dice.reused(damage, dice, self.armour.settings.bonus_die)
        except bonus_dice.SameOrFreshError:
            doubt = (
                f"{quoted(damage)} has the die that is in the attack bonus. "
                'To settle one weapon, write "same" or "fresh" before that die.'
            )
            same = Answer("one roll adds both to hit and to damage", 'bonus_die = "same"')
            fresh = Answer("it is rolled afresh for the damage", 'bonus_die = "fresh"')
            problem = self.listing.problem(record, "damage", doubt)
            raise InputError(question(problem, same, fresh)) from None


def _without_save(record: Record, has_traits: bool) -> tuple[Record, Save | None]:
    """A trait may name a rule that says what a save does."""
    bonus, cell, damage = (record.text(field) for field in ("attack_bonus", "save", "damage"))
    if saves.read(bonus):
        cell = bonus
    elif values.is_blank(cell):
        return record, None
    elif re.search("[0-9]", bonus + record.text("thac0")) or _states_a_bonus(record):
        # It is rolled to hit, so the save is against something further, such as poison.
        return record.having(damage=f"{damage} ({cell})" if has_dice(damage) else damage), None
    if not (save := saves.read(cell)):
        raise ValueError(f"{quoted(cell)} is not a save. Write it like DC 15 Dex half.")
    in_cell, in_damage = saves.take_outcome(cell)[0], ""
    if not values.is_blank(damage):
        in_damage, damage = saves.take_outcome(damage)
    if in_cell and in_damage and in_cell != in_damage:
        raise ValueError(
            f'says "{in_cell}" on a save, but the damage says "{in_damage}". Keep one.'
        )
    is_rolled = any(has_dice(record.text(field)) for field in ("damage", "attacks", "weapon"))
    if not (in_cell or in_damage or has_traits) and (is_rolled or damage[:1].isdigit()):
        raise saves.unsaid_outcome(cell)
    record = record.having(attack_bonus="-", thac0="", damage=damage)
    return record, save._replace(
        half="half" in (in_cell, in_damage), is_said=bool(in_cell or in_damage)
    )


def _states_a_bonus(record: Record) -> bool:
    """Like the +4 of "Bite +4 (1d6)"."""
    return bool(re.search(r"[^\W\d] [+-][0-9]", record.text("attacks")))
