"""Attacks, STR damage and bands, worked out a second time from the rules."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import lru_cache, partial
from itertools import product
from math import prod
from typing import NamedTuple

from ..rules.aids import StrengthRule
from ..rules.charts import OWN_DAMAGE, AttackNatural, AttackRule, Blow, Chart, Natural, Result
from ..rules.formula import Call, Dice, Formula, Name, Number, Sum, dice_in, fold, replace, walk
from ..wording.outcomes import Outcome, in_words
from .plain import Ways, share, value, ways


class Hand(NamedTuple):
    two_handed: bool = False
    several: bool = False


ONE_HAND = Hand()


class Struck(NamedTuple):
    """`damage` is the rule's own formula, not the one simplified for print."""

    outcome: Outcome
    damage: Formula | None
    margin: int


@lru_cache(maxsize=256)
def die(rule: Chart) -> Ways:
    return dict(sorted(ways(rule.roll).items()))


def band_number(rule: Chart, total: int, entries: list[Natural] | list[AttackNatural]) -> int:
    spans = [band.span for band in rule.bands]
    (number,) = (n for n, span in enumerate(spans) if span.low <= total <= span.high)
    for entry in entries:
        if entry.band:
            number = [band.name for band in rule.bands].index(entry.band)
        number = sorted([0, number + entry.shift, len(rule.bands) - 1])[1]
    return number


@lru_cache(maxsize=256)
def lowest_hit(rule: AttackRule) -> int:
    just_missed = rule.bands[band_number(rule, -1, [])]
    harmless = just_missed.damage is None and just_missed is not rule.bands[-1]
    return just_missed.margin.high + 1 if harmless else 0


def mirror(rule: AttackRule, face: int, hit: bool) -> int:
    if hit:
        return lowest_hit(rule) + max(die(rule)) - face
    return lowest_hit(rule) - 1 - (face - min(die(rule)))


@lru_cache(maxsize=16384)
def at_margin(
    rule: AttackRule, margin: int, hand: Hand = ONE_HAND, entries: tuple[AttackNatural, ...] = ()
) -> Struck:
    hit = margin >= lowest_hit(rule)
    parts: list[Blow] = [rule.bands[band_number(rule, margin, [])]]
    parts += [e for e in entries if e.applies_on != ("miss" if hit else "hit")]
    if hand.several:
        parts = [part for part in parts if not part.penalty]
    terms: list[Formula] = []
    for part in parts:
        if part.damage:
            terms = [part.damage]
        if isinstance(part, AttackNatural) and part.extra_damage:
            terms.append(part.extra_damage)
    if terms and hit and hand.two_handed:
        terms.append(Number(rule.two_handed))
    damage = Sum(tuple((1, term) for term in terms)) if terms else None
    work_out = partial(value, margin=margin)
    printed = damage and fold(damage, ["margin"], work_out)
    return Struck(in_words(rule, tuple(parts), hit, printed, work_out), damage, margin)


def _strike(rule: AttackRule, face: int, need: int, hand: Hand) -> Struck:
    margin, line = face - need, lowest_hit(rule)
    entries = [e for e in rule.natural if face in e.roll and face - need in e.margin]
    for entry in entries:
        if entry.always == "hit" and margin < line:
            margin = line
        if entry.always == "miss" and margin >= line:
            plain = [b for b in rule.bands if b.margin.high < line and not b.damage]
            margin = plain[-1].margin.high if plain else line - 1
    if rule.read == "natural":
        margin = mirror(rule, face, margin >= line)
    for entry in entries:
        span = rule.bands[band_number(rule, margin, [entry])].margin
        margin = sorted([span.low, margin, span.high])[1]
    return at_margin(rule, margin, hand, tuple(entries))


@lru_cache(maxsize=4096)
def strikes(rule: AttackRule, need: int, hand: Hand = ONE_HAND) -> dict[int, Struck]:
    return {face: _strike(rule, face, need, hand) for face in die(rule)}


@lru_cache(maxsize=4096)
def hits(rule: AttackRule, need: int) -> list[int]:
    return [face for face, struck in strikes(rule, need).items() if struck.outcome.hit]


@lru_cache(maxsize=4096)
def chance(rule: AttackRule, need: int) -> Fraction:
    return share(die(rule), hits(rule, need))


@lru_cache(maxsize=1024)
def strength_dice(rule: StrengthRule, score: int) -> Formula:
    modifier = value(rule.modifier, strength=score)
    rungs = {rung.modifier: rung.add for rung in rule.rung}
    taken: list[Formula] = []
    left = abs(modifier)
    while left:
        step = max(size for size in rungs if size <= left)
        taken.append(rungs[step])
        left -= step
    terms: list[Formula] = []
    for add in dict.fromkeys(taken):
        if isinstance(add, Dice) and add.keep == 0:
            terms.append(Dice(taken.count(add) * add.number, add.sides))
        else:
            terms += [add] * taken.count(add)
    return fold(Sum(tuple((-1 if modifier < 0 else 1, term) for term in terms)), (), value)


class Wielded(NamedTuple):
    """A weapon's dice, what STR adds, and the bounds on the two together."""

    dice: Formula
    added: Formula
    least: int
    most: int | None

    def totals(self) -> Ways:
        return _sum_of(self.dice, self.added)


@lru_cache(maxsize=4096)
def _sum_of(one: Formula, other: Formula) -> Ways:
    return ways(Sum(((1, one), (1, other))))


@lru_cache(maxsize=4096)
def wielded(dice: Formula, kind: str, rule: StrengthRule | None, score: int | None) -> Wielded:
    if rule is None or score is None or (kind == "missile" and not rule.missiles):
        return Wielded(dice, Number(0), 1, None)
    most = value(rule.limit, weapon=max(ways(dice))) if rule.limit else None
    return Wielded(dice, strength_dice(rule, score), rule.minimum, most)


def follow_up_rolls(result: Result) -> tuple[Dice, dict[int, int]]:
    """The dice, and the total that each of their rolls is read as."""
    formula = (
        result.damage
        if result.follow_up == OWN_DAMAGE and isinstance(result, Blow)
        else result.follow_up
    )
    assert formula
    dice = dice_in(formula)[0]
    return dice, {n: value(replace(formula, dice, Number(n))) for n in sorted(ways(dice))}


def _extras(result: Result) -> Counter[Formula]:
    dice, totals = follow_up_rolls(result)
    found: Counter[Formula] = Counter()
    for roll, count in ways(dice).items():
        (entry,) = (entry for entry in result.result if totals[roll] in entry.roll)
        found[entry.extra_damage or Number(0)] += count
    return found


@lru_cache(maxsize=4096)
def normal_ways(weapon: Wielded, critical: bool) -> Ways:
    found: Counter[int] = Counter()
    for total, count in weapon.totals().items():
        if weapon.most is not None and total > weapon.most and not critical:
            total = weapon.most
        found[total if total > weapon.least else weapon.least] += count
    return found


def bare_dice(weapon: Wielded) -> Formula:
    terms = weapon.dice.terms if isinstance(weapon.dice, Sum) else [(1, weapon.dice)]
    return Sum(tuple(term for term in terms if dice_in(term[1])))


@lru_cache(maxsize=256)
def damage_chances(struck: Struck, weapon: Wielded) -> dict[int, Fraction]:
    normal = normal_ways(weapon, struck.outcome.critical)
    names = {"margin": {struck.margin: 1}, "dice": ways(bare_dice(weapon))}
    found: dict[int, Fraction] = defaultdict(Fraction)
    for extras in product(*(_extras(part).items() for part in struck.outcome.follow_ups)):
        damage = Sum(((1, struck.damage or Number(0)), *((1, extra) for extra, _ in extras)))
        for roll in normal:
            counts = ways(damage, names | {"weapon": {roll: 1}}, normal)
            weight = Fraction(normal[roll] * prod(n for _, n in extras), sum(counts.values()))
            for total, count in counts.items():
                found[max(total, 0)] += weight * count
    whole = sum(found.values())
    return {total: weight / whole for total, weight in found.items()}


@lru_cache(maxsize=65536)
def _dealt(
    damage: Formula, margin: int, roll: int, dice: Formula, every: tuple[int, ...]
) -> tuple[int, int]:
    """The damage summed over all ways to roll the rest, given the weapon's roll; and the ways."""
    names = {"margin": {margin: 1}, "weapon": {roll: 1}, "dice": ways(dice)}
    counts = ways(damage, names, dict.fromkeys(every, 1))
    return sum(total * count for total, count in counts.items() if total > 0), sum(counts.values())


@lru_cache(maxsize=16384)
def _mean_of(struck: Struck, weapon: Wielded) -> Fraction:
    if not struck.damage and not struck.outcome.follow_ups:
        return Fraction(0)
    normal = normal_ways(weapon, struck.outcome.critical)
    base = struck.damage or Number(0)
    parts = list(walk(base))
    # What the formula does not use is left out, so that weapons share more of the cache.
    dice = bare_dice(weapon) if Name("dice") in parts else Number(0)
    every = (
        tuple(normal)
        if any(isinstance(p, Call) and p.operation == "highest" for p in parts)
        else ()
    )
    margin = struck.margin if Name("margin") in parts else 0
    means: list[tuple[int, Fraction]] = []
    for extras in product(*(_extras(part).items() for part in struck.outcome.follow_ups)):
        damage = Sum(((1, base), *((1, extra) for extra, _ in extras)))
        sums = {roll: _dealt(damage, margin, roll, dice, every) for roll in normal}
        dealt = sum(normal[roll] * total for roll, (total, _) in sums.items())
        rolls = sum(normal[roll] * count for roll, (_, count) in sums.items())
        means.append((prod(count for _, count in extras), Fraction(dealt, rolls)))
    return sum((n * mean for n, mean in means), Fraction(0)) / sum(n for n, _ in means)


@lru_cache(maxsize=16384)
def mean_damage(rule: AttackRule, need: int, hand: Hand, weapon: Wielded) -> Fraction:
    counts, above, below = die(rule), 0, 1
    for face, struck in strikes(rule, need, hand).items():
        top, bottom = _mean_of(struck, weapon).as_integer_ratio()
        above, below = above * bottom + counts[face] * top * below, below * bottom
    return Fraction(above, below * sum(counts.values()))
