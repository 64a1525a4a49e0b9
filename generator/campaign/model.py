"""A campaign once it has been read. ACs and attack bonuses are always held ascending."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

from ..core.errors import Problem
from ..core.formula import Formula
from ..core.schema import Source
from ..rules.aids import StrengthRule
from ..rules.charts import AttackRule
from ..rules.fields import Rule
from ..rules.load import plain_attack
from ..rules.traits import Trait
from .settings import Settings

R = TypeVar("R", bound=Rule)


class Extra(NamedTuple):
    """Further dice that every hit deals, like "plus 1d6 cold"."""

    dice: Formula
    words: str


class AttackOptions(NamedTuple):
    """All that an attack rule's chart needs to know of a weapon."""

    two_handed: bool = False
    several: bool = False
    unconfirmed: bool = False  # the second roll for a critical has missed


ONE_HAND = AttackOptions()


class Strength(NamedTuple):
    """A STR rule, with an ability's score or else a modifier that was typed in place of one."""

    rule: StrengthRule
    score: int
    modifier: int | None = None
    exceptional: int = 0  # the 76 of 18/76


class Reused(NamedTuple):
    """Dice whose roll adds both to hit and to damage, and the attack rule without them."""

    dice: Formula
    rule: AttackRule


class Attack(NamedTuple):
    """A weapon under a campaign's rules. `rule` is `base` as the weapon's traits change it.
    `strength` is None where no ability is added. `extras` are added to each hit, outside the rule's
    own damage. On a critical, `critical_dice` stand for `dice`, and `critical_extras` are added."""

    rule: AttackRule
    dice: Formula
    options: AttackOptions = ONE_HAND
    strength: Strength | None = None
    extras: tuple[Formula, ...] = ()
    critical_dice: Formula | None = None
    critical_extras: tuple[Formula, ...] = ()
    reused: Reused | None = None
    base: AttackRule | None = None

    @property
    def formulas(self) -> list[Formula]:
        """All that its damage may roll."""
        of_rule = (formula for entry in self.rule.entries for formula in entry.damages)
        return [self.dice, *self.extras, *self.critical_extras, *of_rule]


class Save(NamedTuple):
    """The target rolls against the `dc`. `name` is what it saves with, as typed: "Dex"."""

    dc: int
    name: str
    half: bool
    is_said: bool = True  # whether the list says half or none
    formula: Formula | None = None  # where the list gives no DC: it is 0 until a game works it out


class BonusPart(NamedTuple):
    """Of an attack bonus. One with no `name` is what the list gave."""

    name: str
    formula: Formula
    is_thac0: bool = False


class Weapon(NamedTuple):
    """`bonus` is None without an attack roll, and `damage` is None if only `words` tell it.
    `complete` damage holds STR already, so no STR rule adds to it or limits it.
    Those of a character's weapons that strike in the same round share a `routine` above 0.
    `later` is what each later attack of a sequence adds to `bonus`: (-5, -10) for +9/+4/-1.
    `bonus_dice` are rolled and added to hit, and if it `reuses_dice` that roll is damage too.
    `ability` is the one that it adds, "none", or "" for what is usual for its `kind`.
    `traits` are as typed, such as "deadly d10", and may name an attack rule.
    If the `bonus_is_open`, none was typed: it is 0 until a game works it out."""

    name: str
    bonus: int | None
    damage: Formula | None
    kind: str = "melee"
    attacks: Fraction = Fraction(1)
    words: str = ""
    extras: tuple[Extra, ...] = ()
    complete: bool = False
    routine: int = 0
    later: tuple[int, ...] = ()
    bonus_dice: Formula | None = None
    reuses_dice: bool = False
    bonus_is_open: bool = False
    ability: str = ""
    traits: tuple[str, ...] = ()
    save: Save | None = None
    armed: Attack | None = None
    aim: str = ""  # the ability that a game adds to its bonus
    bonus_parts: tuple[BonusPart, ...] = ()
    defined_traits: tuple[Trait, ...] = ()

    @property
    def several(self) -> bool:
        """Whether its wielder makes several attacks in a round."""
        return self.attacks > 1 or self.routine > 0 or bool(self.later)

    @property
    def attack(self) -> Attack:
        """Once it has been put under a campaign's rules."""
        assert self.armed
        return self.armed

    @property
    def options(self) -> AttackOptions:
        return self.attack.options

    @property
    def is_rolled_for(self) -> bool:
        """By its wielder, or by a target who saves."""
        return self.bonus is not None or self.save is not None

    @property
    def base_rule(self) -> AttackRule:
        return self.attack.base or self.attack.rule


class Detail(NamedTuple):
    """A cell of a character's row. `name` is its word in formulas, such as "level" or "dex"."""

    name: str
    heading: str
    text: str


ABILITIES = ("str", "dex", "con", "int", "wis", "cha")


class Score(NamedTuple):
    """An ability's score, or else a modifier that was typed in its place."""

    ability: str
    score: int | None
    modifier: int | None = None


class Character(NamedTuple):
    """STR is a score, or else a `strength_modifier`, or neither. `exceptional` is the 76 of
    18/76, which only a look-up with such rows reads."""

    name: str
    strength: int | None
    ac: int
    weapons: tuple[Weapon, ...]
    row: int = 0
    strength_modifier: int | None = None
    exceptional: str = ""
    scores: tuple[Score, ...] = ()  # besides STR
    traits: tuple[str, ...] = ()  # that all its weapons have
    details: tuple[Detail, ...] = ()
    is_monster: bool = False

    @property
    def percentile(self) -> int:
        return int(self.exceptional) or 100 if self.exceptional else 0

    @property
    def rolled_weapons(self) -> tuple[Weapon, ...]:
        """Those that make an attack roll."""
        return tuple(weapon for weapon in self.weapons if weapon.bonus is not None)


def governing(rules: Iterable[Rule], kind: type[R]) -> R | None:
    """The first rule of a kind governs the party."""
    return next((r for r in rules if isinstance(r, kind) and r.governs != "never"), None)


@dataclass(frozen=True, eq=False)
class Campaign:
    """`notes` are things the user should hear that are not errors. `flags` are the settings
    that were given on the command line, and `sources` the campaign's and its rules' files.
    `figured` has each sum that was done to arm its weapons, for the checker to do again."""

    settings: Settings
    rules: Mapping[str, Rule]
    party: tuple[Character, ...] = ()
    monsters: tuple[Character, ...] = ()
    folder: Path = Path()
    notes: tuple[Problem, ...] = ()
    flags: Mapping[str, object] = field(default_factory=dict)
    sources: tuple[Source, ...] = (Source(""),)
    doubts: tuple[Problem, ...] = ()
    figured: Mapping[Formula, int] = field(default_factory=dict)

    def first(self, kind: type[R]) -> R | None:
        return governing(self.rules.values(), kind)

    @cached_property
    def attack(self) -> AttackRule:
        return self.first(AttackRule) or plain_attack()

    def strength_of(self, one: Character) -> Strength | None:
        rule = self.first(StrengthRule)
        if rule is None or (one.strength is None and one.strength_modifier is None):
            return None
        return Strength(rule, one.strength or 0, one.strength_modifier, one.percentile)
