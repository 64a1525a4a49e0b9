"""The engine's answers to what campaign/calculator.py asks while a list is read."""

from ..campaign.model import Strength
from ..core.formula import Formula
from ..core.remember import remembered
from ..rules.aids import StrengthRule
from .evaluate import distribution, whole
from .strength import added, modifier


class EngineCalculator:
    def whole(self, formula: Formula) -> int:
        return whole(formula)

    @remembered
    def check_damage(self, dice: Formula) -> None:
        distribution(dice)

    @remembered
    def strength_modifier(self, rule: StrengthRule, score: int) -> int:
        return modifier(Strength(rule, score))

    @remembered
    def check_strength(self, rule: StrengthRule, score: int) -> None:
        added(Strength(rule, score))
