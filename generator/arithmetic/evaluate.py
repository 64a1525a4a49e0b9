"""What a formula can roll."""

import operator
from collections.abc import Callable, Mapping
from functools import reduce

from .. import limits
from ..errors import InputError
from ..rules.formula import WEAPON, Call, Dice, Formula, Name, Number, Sum, walk
from .dice import Distribution, constant, mixture, pool

Names = Mapping[str, Distribution]
_JOIN: dict[str, Callable[[int, int], int]] = {
    "*": operator.mul,
    "//": operator.floordiv,
    "min": min,
    "max": max,
}


def distribution(formula: Formula, names: Names | None = None) -> Distribution:
    """All dice are rolled apart, but `weapon` is one roll however often it is named."""
    names = names or {}
    if WEAPON.name not in names or sum(part == WEAPON for part in walk(formula)) < 2:
        return _roll(formula, names, names)
    weapon = names[WEAPON.name]
    choices = []
    for total, ways in weapon.ways.items():
        rolled = _roll(formula, {**names, WEAPON.name: constant(total)}, names)
        if len(rolled.ways) * len(weapon.ways) > limits.DICE_PAIRS // 4:
            raise InputError("dice combine in more ways than the limit allows. Use fewer dice.")
        choices.append((ways, rolled))
    return mixture(choices)


def whole(formula: Formula, /, **names: int) -> int:
    """The value of a formula that has no dice."""
    values = {name: constant(value) for name, value in names.items()}
    return _roll(formula, values, values).low


def _roll(formula: Formula, names: Names, unrolled: Names) -> Distribution:
    match formula:
        case Number(value):
            return constant(value)
        case Name(name):
            return names[name]
        case Dice(number, sides, keep):
            return pool(number, sides, keep)
        case Sum(terms):
            total = nothing = constant(0)
            for sign, term in terms:
                part, join = (
                    _roll(term, names, unrolled),
                    operator.add if sign > 0 else operator.sub,
                )
                total = part if total is nothing and sign > 0 else total.combine(part, join)
            return total
        case Call("highest", arguments):
            return constant(distribution(arguments[0], unrolled).high)
        case Call("half_up", arguments):
            return _roll(arguments[0], names, unrolled).map(lambda total: (total + 1) // 2)
    rolls = (_roll(argument, names, unrolled) for argument in formula.arguments)
    return reduce(lambda one, other: one.combine(other, _JOIN[formula.operation]), rolls)
