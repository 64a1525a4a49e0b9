"""A campaign once it has been read. ACs and attack bonuses are always held ascending."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

from ..rules.charts import AttackRule
from ..rules.fields import Rule
from ..rules.formula import Formula
from ..rules.load import plain_attack
from ..schema import Source
from .settings import Settings

R = TypeVar("R", bound=Rule)


class Weapon(NamedTuple):
    name: str
    bonus: int
    damage: Formula
    kind: str = "melee"
    attacks: Fraction = Fraction(1)


class Character(NamedTuple):
    name: str
    strength: int | None
    ac: int
    weapons: tuple[Weapon, ...]
    row: int = 0


@dataclass(frozen=True, eq=False)
class Campaign:
    """`notes` are things the user should hear that are not errors. `flags` are the settings
    that were given on the command line, and `sources` the campaign's and its rules' files."""

    settings: Settings
    rules: Mapping[str, Rule]
    party: tuple[Character, ...] = ()
    monsters: tuple[Character, ...] = ()
    folder: Path = Path()
    notes: tuple[str, ...] = ()
    flags: Mapping[str, object] = field(default_factory=dict)
    sources: tuple[Source, ...] = (Source(""),)

    def first(self, kind: type[R]) -> R | None:
        """The first rule of a kind governs the party."""
        return next((rule for rule in self.rules.values() if isinstance(rule, kind)), None)

    @cached_property
    def attack(self) -> AttackRule:
        return self.first(AttackRule) or plain_attack()
