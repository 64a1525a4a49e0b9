"""A weapon's damage, found by counting its rolls."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from math import lcm
from operator import mul

from ..campaign.model import Attack
from ..core.formula import ZERO, Formula, Sum, dice_in, explodes, unexploded
from ..core.remember import remembered
from ..rules.charts import AttackRule
from .attack import Strike, Strikes
from .dice import Names, Odds, Ways, odds, one_of, pairs, value, ways
from .rolls import follow_up_damage, strength_dice

# More than is lost by not following explosions for ever, so that a true half still rounds up.
_CUT_OFF = Fraction(1, 10**10)


def _only_dice(formula: Formula, sign: int = 1) -> Iterator[tuple[int, Formula]]:
    if isinstance(formula, Sum):
        for own, term in formula.terms:
            yield from _only_dice(term, sign * own)
    elif dice_in(formula):
        yield sign, formula


class DamageRolls:
    def __init__(self, attack: Attack, strikes_of: Callable[[AttackRule], Strikes]) -> None:
        self.attack, self.strikes, self._strikes_of = attack, strikes_of(attack.rule), strikes_of
        self.least, self.most, self.tame = 1, None, self
        self.slack = _CUT_OFF if explodes(*attack.formulas) else 0
        if attack.strength:
            rule, best = attack.strength.rule, max(ways(unexploded(attack.dice)))
            self.least, self.most = (
                rule.minimum,
                value(rule.limit, weapon=best) if rule.limit else None,
            )
        if explodes(attack.dice):
            dice, critical = (unexploded(self._dice(critical)) for critical in (False, True))
            self.tame = DamageRolls(attack._replace(dice=dice, critical_dice=critical), strikes_of)

    def _dice(self, critical: bool) -> Formula:
        return (critical and self.attack.critical_dice) or self.attack.dice

    def bare_dice(self, critical: bool = False) -> Formula:
        return Sum(tuple(_only_dice(self._dice(critical))))

    def with_strength(self, critical: bool = False) -> Formula:
        added = strength_dice(self.attack.strength) if self.attack.strength else ZERO
        return Sum(((1, self._dice(critical)), (1, added)))

    def held(self, total: int, critical: bool) -> int:
        if self.most is not None and total > self.most and not critical:
            total = self.most
        return total if total > self.least else self.least

    @remembered
    def normal(self, critical: bool = False) -> Ways:
        found: Counter[int] = Counter()
        for total, count in ways(self.with_strength(critical)).items():
            found[self.held(total, critical)] += count
        return found

    @remembered
    def _bare(self, critical: bool) -> Ways:
        return ways(self.bare_dice(critical))

    def names(self, strike: Strike) -> Names:
        critical = strike.is_critical
        return {
            "weapon": self.normal(critical),
            "dice": self._bare(critical),
            "margin": {strike.margin: 1},
        }

    @remembered
    def rolled(self, strike: Strike) -> Ways:
        """The rule's damage, without the weapon's further dice or any follow-up roll."""
        tame = None if self.tame is self else self.tame.names(strike)
        found = ways(strike.damage or ZERO, self.names(strike), tame)
        return pairs("max", found, {0: 1}) if min(found) < 0 else found

    @remembered
    def rolled_odds(self, strike: Strike) -> Odds:
        return odds(self.rolled(strike))

    def extras(self, strike: Strike) -> list[Formula]:
        found = [*self.attack.extras] if strike.hit else []
        return (
            [*found, *self.attack.critical_extras] if strike.hit and strike.is_critical else found
        )

    @remembered
    def dealt(self, strike: Strike, reused: int = 0) -> Ways:
        found = (
            pairs("+", self.rolled(strike), {reused: 1})
            if reused and strike.hit
            else self.rolled(strike)
        )
        for extra in self.extras(strike):
            found = pairs("+", found, ways(extra))
        for entry in strike.entries:
            if entry.follow_up and self.attack.rule.effects:
                found = pairs("+", found, follow_up_damage(entry))
        return pairs("max", found, {0: 1}) if min(found) < 0 else found

    def _throws(self, need: int) -> Iterator[tuple[Strike, int, int]]:
        """Each strike, with the roll that it uses again and its ways."""
        reused = self.attack.reused
        strikes = self._strikes_of(reused.rule) if reused else self.strikes
        for roll, count in (ways(reused.dice) if reused else {0: 1}).items():
            for strike, its_ways in strikes.counted(need - roll, self.attack.options).items():
                yield strike, roll, count * its_ways

    @remembered
    def _mean_of(self, strike: Strike, reused: int) -> tuple[int, int]:
        """As a numerator and a denominator, since fractions are slow to add."""
        found = self.dealt(strike, reused)
        return sum(map(mul, found, found.values())), sum(found.values())

    @remembered
    def mean(self, need: int) -> Fraction:
        top, bottom, size = 0, 1, 0
        for strike, reused, count in self._throws(need):
            its_top, its_bottom = self._mean_of(strike, reused)
            common = lcm(bottom, its_bottom)
            top = top * (common // bottom) + count * its_top * (common // its_bottom)
            bottom, size = common, size + count
        exact = Fraction(top, bottom * size)
        return exact + self.slack if self.slack else exact

    @remembered
    def of_attack(self, need: int) -> Ways:
        return one_of((n, self.dealt(one, roll)) for one, roll, n in self._throws(need))

    @remembered
    def of_hit(self, need: int) -> Ways:
        return one_of((n, self.dealt(one, roll)) for one, roll, n in self._throws(need) if one.hit)
