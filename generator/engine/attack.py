"""An attack rule's chart: what each face of the die brings about, and how often."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

from ..campaign.model import ONE_HAND, AttackOptions
from ..core.formula import Formula, Number, plus
from ..core.remember import remembered
from ..rules.charts import AttackBand, AttackEntry, AttackNatural, AttackRule
from .dice import Distribution, constant
from .evaluate import distribution
from .roll import moved


@dataclass(frozen=True, eq=False)
class AttackResult:
    """The band and natural entries that apply. `damage` is as parsed, and may name `margin`,
    which is 0 where nothing reads it. A chart makes just one of each, so it equals only itself."""

    hit: bool
    entries: tuple[AttackEntry, ...]
    damage: Formula | None
    margin: int

    @cached_property
    def critical(self) -> bool:
        return any(entry.critical for entry in self.entries)


class Rolled(NamedTuple):
    face: int
    added: int
    result: AttackResult
    ways: int


class AttackChart:
    """A `need` is what the dice must reach: AC − attack bonus."""

    def __init__(self, rule: AttackRule) -> None:
        self.rule, self._result = rule, cache(AttackResult)
        self.faces, self.added = distribution(rule.die), distribution(rule.added)
        ends = [0, *(end for entry in rule.entries for end in entry.margin.ends)]
        # Needs beyond these read just like the first or the last.
        self.telling_needs = range(self.faces.low - max(ends) - 2, self.faces.high - min(ends) + 3)

    def mirrored(self, face: int, hit: bool) -> int:
        """The margin for a bare roll: the best face just hits, and the worst just misses."""
        if hit:
            return self.rule.first_hit + self.faces.high - face
        return self.rule.first_hit + self.faces.low - face - 1

    def _band(self, margin: int) -> AttackBand:
        bands = self.rule.bands
        return bands[bisect(bands, margin, key=lambda band: band.span.low) - 1]

    @remembered
    def at_margin(
        self,
        margin: int,
        options: AttackOptions = ONE_HAND,
        naturals: tuple[AttackNatural, ...] = (),
    ) -> AttackResult:
        band = self._band(margin)
        hit = margin >= self.rule.first_hit and not (options.several and band.penalty)
        side = "hit" if hit else "miss"
        # One that moves the result only on a hit, or only on a miss, has been judged already.
        applying = (e for e in naturals if e.applies_on in ("any", side) or (e.on and e.moves))
        entries = tuple(e for e in (band, *applying) if not (options.several and e.penalty))
        terms = [entry.damage for entry in entries if entry.damage][-1:]
        terms += (
            e.extra_damage for e in entries if isinstance(e, AttackNatural) and e.extra_damage
        )
        if terms and hit and options.two_handed:
            terms.append(Number(self.rule.two_handed))
        is_read = any(entry.reads_margin for entry in entries)
        return self._result(hit, entries, plus(*terms) if terms else None, margin if is_read else 0)

    def _rules_out(self, entry: AttackNatural, margin: int) -> bool:
        return entry.on == ("miss" if margin >= self.rule.first_hit else "hit")

    def _forced(self, margin: int, always: str) -> int:
        """The nearest margin that is a hit, or a harmless miss."""
        first_hit = self.rule.first_hit
        if always == "hit":
            return max(margin, first_hit)
        if margin < first_hit:
            return margin
        harmless = (band.span.high for band in self.rule.bands if band.damage is None)
        return max((high for high in harmless if high < first_hit), default=first_hit - 1)

    def _shifted(self, margin: int, entry: AttackNatural) -> int:
        span = moved(self.rule.bands, self._band(margin), entry).span
        return min(max(margin, span.low), span.high)

    def _past_penalties(self, margin: int) -> int:
        """With several attacks a penalty band is a miss, which a roll that always hits skips."""
        sound = (b.span for b in self.rule.bands if not b.penalty and b.span.high >= margin)
        return next((max(margin, span.low) for span in sound), margin)

    def _as_read(self, face: int, margin: int) -> int:
        if self.rule.read == "natural":
            return self.mirrored(face, margin >= self.rule.first_hit)
        return margin

    def _read(self, face: int, need: int, options: AttackOptions) -> AttackResult:
        rule, margin = self.rule, face - need
        entries = [e for e in rule.natural if face in e.roll and margin in e.margin]
        if not entries:  # as for most faces
            return self.at_margin(self._as_read(face, margin), options, ())
        in_turn = sorted(entries, key=lambda entry: entry.on in ("hit", "miss"))
        for entry in in_turn:
            if entry.always and self._rules_out(entry, margin):
                entries.remove(entry)
            elif entry.always:
                margin = self._forced(margin, entry.always)
        margin = self._as_read(face, margin)
        for entry in (e for e in in_turn if e in entries and (e.shift or e.band)):
            if not entry.always and self._rules_out(entry, margin):
                entries.remove(entry)
            else:
                margin = self._shifted(margin, entry)
        always_hits = any(entry.always == "hit" for entry in entries)
        if options.several and always_hits and margin >= rule.first_hit:
            margin = self._past_penalties(margin)
        if options.unconfirmed:
            entries = [entry for entry in entries if not entry.confirm]
        return self.at_margin(margin, options, tuple(entries))

    @remembered
    def by_face(self, need: int, options: AttackOptions = ONE_HAND) -> dict[int, AttackResult]:
        """`need` is for the natural roll, once any added dice are taken off."""
        return {face: self._read(face, need, options) for face in self.faces.totals}

    @remembered
    def hitting_faces(self, need: int, options: AttackOptions = ONE_HAND) -> tuple[int, ...]:
        return tuple(face for face, result in self.by_face(need, options).items() if result.hit)

    def needs_left(self, need: int) -> Distribution:
        """What the natural roll must reach, for each roll of the added dice."""
        return self.added.map(lambda added: need - added)

    def _chance_over(self, needs: Distribution, options: AttackOptions) -> Fraction:
        first, last = self.telling_needs[0], self.telling_needs[-1]
        hits = sum(
            ways * self._hitting_ways(min(max(need, first), last), options)
            for need, ways in needs.ways.items()
        )
        return Fraction(hits, needs.size * self.faces.size)

    @remembered
    def _hitting_ways(self, need: int, options: AttackOptions) -> int:
        return sum(self.faces.ways[face] for face in self.hitting_faces(need, options))

    @remembered
    def hit_chance(self, need: int, options: AttackOptions = ONE_HAND) -> Fraction:
        return self._chance_over(self.needs_left(need), options)

    def parried_chances(self, needs: Sequence[int], penalty: Distribution) -> list[Fraction]:
        dice = penalty.combine(self.needs_left(0))
        return [self._chance_over(dice.combine(constant(need)), ONE_HAND) for need in needs]

    def rolls(self, need: int, options: AttackOptions) -> Iterator[Rolled]:
        """Every roll of the main dice, the added dice and any confirming roll."""
        second_rolls = [(options, 1)]
        if self.rule.confirms:
            size = self.faces.size * self.added.size
            hits = int(self.hit_chance(need, options) * size)
            second_rolls = [(options, hits), (options._replace(unconfirmed=True), size - hits)]
        for (added, count), (own, share) in product(self.added.ways.items(), second_rolls):
            for face, result in self.by_face(need - added, own).items() if share else ():
                yield Rolled(face, added, result, count * share * self.faces.ways[face])

    @remembered
    def result_ways(self, need: int, options: AttackOptions = ONE_HAND) -> Counter[AttackResult]:
        ways: Counter[AttackResult] = Counter()
        for rolled in self.rolls(need, options):
            ways[rolled.result] += rolled.ways
        return ways
