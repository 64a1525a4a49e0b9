"""What STR adds to damage, and where that is limited."""

from dataclasses import replace

from ..campaign.model import Strength
from ..core import limits
from ..core.errors import InputError
from ..core.formula import Dice, Formula, Sum
from ..rules.aids import StrengthRule
from .evaluate import whole


def modifier(strength: Strength) -> int:
    if strength.modifier is not None:
        return strength.modifier
    return whole(strength.rule.modifier, strength=strength.score, exceptional=strength.exceptional)


def added(strength: Strength) -> Formula:
    """The rungs that STR adds, or takes away."""
    points = modifier(strength)
    if abs(points) > limits.DICE:
        cause = f"STR {strength.score} gives a modifier past the limit of {limits.DICE}."
        raise InputError(f"{cause} Lower it.")
    left, taken = abs(points), dict[Formula, int]()
    for rung in sorted(strength.rule.rung, key=lambda rung: -rung.modifier):
        times, left = divmod(left, rung.modifier)
        if times:
            taken[rung.add] = taken.get(rung.add, 0) + times
    terms: list[Formula] = []
    for add, times in taken.items():
        if isinstance(add, Dice) and not add.keep:  # like dice are rolled together
            terms.append(replace(add, number=add.number * times))
        else:
            terms += [add] * times
    return Sum(tuple((-1 if points < 0 else 1, term) for term in terms))


def limit(rule: StrengthRule, highest_roll: int) -> int | None:
    return None if rule.limit is None else whole(rule.limit, weapon=highest_roll)
