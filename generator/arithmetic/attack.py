"""One attack: what each face of the die brings about, and the odds that follow."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache, partial
from math import lcm
from typing import NamedTuple

from ..rules.aids import StrengthRule
from ..rules.charts import AttackNatural, AttackRule, Blow
from ..rules.formula import WEAPON_DICE, Formula, Number, Sum, dice_in, fold, plus
from ..wording.outcomes import Outcome, in_words
from .dice import Distribution, constant, mixture
from .evaluate import distribution, whole
from .roll import follow_up_formula, moved
from .strength import NormalDamage, normal_damage


class Reading(NamedTuple):
    """The margin that the chart is read at, and the band and natural entries that apply."""

    margin: int
    parts: tuple[Blow, ...]


class Grip(NamedTuple):
    """All that a chart needs to know of a weapon."""

    two_handed: bool = False
    several: bool = False


PLAIN_GRIP = Grip()


@lru_cache(maxsize=256)
def faces(rule: AttackRule) -> Distribution:
    return distribution(rule.roll)


def telling_needs(rule: AttackRule) -> range:
    """Rolls needed beyond these read just like the first or the last."""
    ends = [0, *(end for entry in rule.parts for end in entry.margin.ends)]
    return range(faces(rule).low - max(ends) - 2, faces(rule).high - min(ends) + 3)


def mirrored(rule: AttackRule, face: int, hit: bool) -> int:
    """The margin that a bare roll stands for: the best face just hits, the worst just misses."""
    dice = faces(rule)
    return rule.first_hit + (dice.high - face if hit else dice.low - face - 1)


def band_at(rule: AttackRule, margin: int) -> Reading:
    return Reading(margin, (next(band for band in rule.bands if margin in band.span),))


def read(rule: AttackRule, face: int, need: int) -> Reading:
    margin = face - need
    entries = [e for e in rule.natural if face in e.roll and margin in e.margin]
    for entry in entries:
        if entry.always == "hit":
            margin = max(margin, rule.first_hit)
        elif entry.always == "miss" and margin >= rule.first_hit:
            harmless = (b.span.high for b in rule.bands if b.damage is None)
            margin = max((m for m in harmless if m < rule.first_hit), default=rule.first_hit - 1)
    if rule.read == "natural":
        margin = mirrored(rule, face, margin >= rule.first_hit)
    band = next(band for band in rule.bands if margin in band.span)
    for entry in entries:
        band = moved(rule.bands, band, entry)
        margin = min(max(margin, band.span.low), band.span.high)
    side = "hit" if margin >= rule.first_hit else "miss"
    applying = (e for e in entries if e.applies_on in ("any", side))
    return Reading(margin, (band, *applying))


@lru_cache(maxsize=16384)
def outcome(rule: AttackRule, reading: Reading, grip: Grip = PLAIN_GRIP) -> Outcome:
    hit = reading.margin >= rule.first_hit
    parts = tuple(part for part in reading.parts if not (grip.several and part.penalty))
    damage: Formula | None = None
    for part in parts:
        damage = part.damage or damage
        if isinstance(part, AttackNatural) and part.extra_damage:
            damage = plus(damage, part.extra_damage) if damage else part.extra_damage
    if damage and hit and grip.two_handed:
        damage = plus(damage, Number(rule.two_handed))
    work_out = partial(whole, margin=reading.margin)
    return in_words(rule, parts, hit, damage and fold(damage, ["margin"], work_out), work_out)


@lru_cache(maxsize=4096)
def by_face(rule: AttackRule, need: int, grip: Grip = PLAIN_GRIP) -> dict[int, Outcome]:
    return {face: outcome(rule, read(rule, face, need), grip) for face in faces(rule).totals}


@lru_cache(maxsize=4096)
def hitting_faces(rule: AttackRule, need: int) -> tuple[int, ...]:
    return tuple(face for face, result in by_face(rule, need).items() if result.hit)


def hit_chance(rule: AttackRule, need: int) -> Fraction:
    return faces(rule).chance(hitting_faces(rule, need))


class Attack(NamedTuple):
    """A weapon in someone's hands, under a campaign's rules."""

    rule: AttackRule
    dice: Formula
    grip: Grip = PLAIN_GRIP
    missile: bool = False
    strength_rule: StrengthRule | None = None
    strength: int | None = None

    @property
    def normal(self) -> NormalDamage:
        return normal_damage(self.dice, self.strength_rule, self.strength, self.missile)


@lru_cache(maxsize=1024)
def bare_dice(weapon: Formula) -> Formula:
    terms = weapon.terms if isinstance(weapon, Sum) else ((1, weapon),)
    return Sum(tuple(term for term in terms if dice_in(term[1])))


def damage_of(attack: Attack, result: Outcome) -> Distribution:
    normal = attack.normal.unlimited if result.critical else attack.normal.limited
    return _dealt(normal, attack.dice, result.damage, result.follow_ups)


@lru_cache(maxsize=16384)
def _dealt(
    normal: Distribution, weapon: Formula, formula: Formula | None, follow_ups: tuple[Blow, ...]
) -> Distribution:
    """Shared by all attacks that differ only in what does not touch their damage."""
    names = {"weapon": normal, WEAPON_DICE.name: distribution(bare_dice(weapon))}
    damage = distribution(formula, names) if formula else constant(0)
    for part in follow_ups:
        extras = []
        for total, ways in distribution(follow_up_formula(part)).ways.items():
            extra = next(entry.extra_damage for entry in part.result if total in entry.roll)
            extras.append((ways, distribution(extra or Number(0))))
        damage = damage.combine(mixture(extras))
    return damage.map(lambda total: max(total, 0)) if damage.low < 0 else damage


@lru_cache(maxsize=4096)
def outcome_ways(rule: AttackRule, need: int, grip: Grip = PLAIN_GRIP) -> Counter[Outcome]:
    ways: Counter[Outcome] = Counter()
    for face, result in by_face(rule, need, grip).items():
        ways[result] += faces(rule).ways[face]
    return ways


def damage(attack: Attack, need: int) -> Distribution:
    """The damage of one attack, misses included."""
    ways = outcome_ways(attack.rule, need, attack.grip)
    return mixture((count, damage_of(attack, result)) for result, count in ways.items())


@lru_cache(maxsize=16384)
def mean_damage(attack: Attack, need: int) -> Fraction:
    ways = outcome_ways(attack.rule, need, attack.grip)
    means = [(count, damage_of(attack, result).mean) for result, count in ways.items()]
    common = lcm(*(mean.denominator for _, mean in means))  # adding fractions one by one is slow
    total = sum(count * mean.numerator * common // mean.denominator for count, mean in means)
    return Fraction(total, common * faces(attack.rule).size)


def parried_chance(rule: AttackRule, need: int, penalty: Formula) -> Fraction:
    dice = distribution(penalty)
    chances = (ways * hit_chance(rule, need + total) for total, ways in dice.ways.items())
    return sum(chances, Fraction()) / dice.size
