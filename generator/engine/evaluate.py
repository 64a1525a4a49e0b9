"""What a formula can roll."""

import operator
from collections.abc import Callable, Mapping

from ..core.errors import InputError
from ..core.formula import (
    WEAPON,
    Call,
    Dice,
    Formula,
    Name,
    Number,
    Sum,
    off_the_table,
    unexploded,
    walk,
)
from .dice import Distribution, check_work, constant, mixture, pool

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
    parts = walk(formula)
    if any(isinstance(part, Call) and part.operation == "highest" for part in parts):
        formula = with_highest_known(formula, names)
        parts = walk(formula)
    if WEAPON.name not in names or parts.count(WEAPON) < 2:
        return _roll(formula, names)
    choices, work = [], 0
    for total, ways in names[WEAPON.name].ways.items():
        rolled = _roll(formula, {**names, WEAPON.name: constant(total)})
        work += rolled.work
        check_work(work)
        choices.append((ways, rolled))
    return mixture(choices)


def whole(formula: Formula, /, **names: int) -> int:
    """The value of a formula that has no dice."""
    if isinstance(formula, Number):
        return formula.value
    return distribution(formula, {name: constant(value) for name, value in names.items()}).low


def with_highest_known(formula: Formula, names: Names) -> Formula:
    """A maximum does not depend on the roll in hand, so it is found once, beforehand."""
    match formula:
        case Call("highest", (inner,)):
            return Number(distribution(unexploded(inner), names).high)
        case Call(_, arguments):
            return formula.of(with_highest_known(one, names) for one in arguments)
        case Sum(terms):
            return Sum(tuple((sign, with_highest_known(term, names)) for sign, term in terms))
    return formula


def step_of(table: Call, key: int) -> Formula:
    for low, high, value in table.steps:
        if low <= key <= high:
            return value
    raise InputError(off_the_table(table, key))


def _roll(formula: Formula, names: Names) -> Distribution:
    if isinstance(formula, Number):
        return constant(formula.value)
    if isinstance(formula, Name):
        return names[formula.name]
    if isinstance(formula, Dice):
        return pool(formula)
    if isinstance(formula, Sum):
        return _roll_sum(formula, names)
    first, *others = [_roll(argument, names) for argument in formula.arguments]
    if formula.steps:
        keys = first.ways.items()
        return mixture((ways, distribution(step_of(formula, key))) for key, ways in keys)
    if formula.operation == "half_up":
        return first.map(lambda total: (total + 1) // 2)
    for other in others:
        first = first.combine(other, _JOIN[formula.operation])
    return first


def _roll_sum(formula: Sum, names: Names) -> Distribution:
    total = None
    for sign, term in formula.terms:
        rolled = _roll(term, names)
        if sign < 0:
            rolled = rolled.map(operator.neg)
        total = total.combine(rolled) if total else rolled
    return total or constant(0)
