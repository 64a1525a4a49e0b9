"""What each roll of an attack does, found by trying every one."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property

from ..campaign.model import ONE_HAND, AttackOptions
from ..core.formula import Formula, Number, Sum
from ..core.remember import remembered
from ..rules.charts import AttackEntry, AttackNatural, AttackRule
from .dice import ways
from .rolls import band_number

_SIDES = ("hit", "miss")


@dataclass(frozen=True, eq=False)
class Strike:
    """`damage` is the rule's own formula, to be rolled with this `margin`. `Strikes` makes just one
    of each, so it equals only itself."""

    hit: bool
    entries: tuple[AttackEntry, ...]
    damage: Formula | None
    margin: int

    @cached_property
    def is_critical(self) -> bool:
        return True in [entry.critical for entry in self.entries]


class Strikes:
    def __init__(self, rule: AttackRule) -> None:
        self.rule, self.die = rule, dict(sorted(ways(rule.die).items()))
        self._one_strike = cache(Strike)
        self.worst, self.best = min(self.die), max(self.die)
        just_missed = rule.bands[band_number(rule, -1)]
        harmless = just_missed.damage is None and just_missed is not rule.bands[-1]
        self.lowest_hit = just_missed.margin.high + 1 if harmless else 0

    def mirror(self, face: int, hit: bool) -> int:
        if hit:
            return self.lowest_hit + self.best - face
        return self.lowest_hit - 1 - (face - self.worst)

    @remembered
    def at_margin(
        self,
        margin: int,
        options: AttackOptions = ONE_HAND,
        naturals: tuple[AttackNatural, ...] = (),
    ) -> Strike:
        entries: list[AttackEntry] = [self.rule.bands[band_number(self.rule, margin)]]
        hit = margin >= self.lowest_hit and not (options.several and entries[0].penalty)
        other_side = "miss" if hit else "hit"
        entries += [e for e in naturals if e.applies_on != other_side or (e.on and e.moves)]
        if options.several:
            entries = [entry for entry in entries if not entry.penalty]
        terms: list[Formula] = []
        for entry in entries:
            if entry.damage:
                terms = [entry.damage]
        for entry in entries:
            if isinstance(entry, AttackNatural) and entry.extra_damage:
                terms.append(entry.extra_damage)
        if terms and hit and options.two_handed:
            terms.append(Number(self.rule.two_handed))
        damage = Sum(tuple((1, term) for term in terms)) if terms else None
        matters = any(entry.reads_margin for entry in entries)
        return self._one_strike(hit, tuple(entries), damage, margin if matters else 0)

    def _side(self, margin: int) -> str:
        return "hit" if margin >= self.lowest_hit else "miss"

    def _after_always(self, margin: int, entry: AttackNatural) -> int:
        line = self.lowest_hit
        if entry.always == "hit" and margin < line:
            return line
        if entry.always == "miss" and margin >= line:
            plain = [b for b in self.rule.bands if b.margin.high < line and not b.damage]
            return plain[-1].margin.high if plain else line - 1
        return margin

    def _in_the_chart(self, face: int, margin: int) -> int:
        is_bare = self.rule.read == "natural"
        return self.mirror(face, margin >= self.lowest_hit) if is_bare else margin

    def _strike(self, face: int, need: int, options: AttackOptions) -> Strike:
        rule, margin = self.rule, face - need
        entries = [e for e in rule.natural if face in e.roll and margin in e.margin]
        if not entries:
            return self.at_margin(self._in_the_chart(face, margin), options, ())
        turns = [e for e in entries if e.on not in _SIDES] + [e for e in entries if e.on in _SIDES]
        for entry in turns:
            if entry.always and entry.on in _SIDES and entry.on != self._side(margin):
                entries.remove(entry)
            else:
                margin = self._after_always(margin, entry)
        margin = self._in_the_chart(face, margin)
        for entry in turns:
            wrong_side = entry.on in _SIDES and entry.on != self._side(margin)
            if entry.moves and not entry.always and wrong_side:
                entries.remove(entry)
            if entry in entries:
                span = rule.bands[band_number(rule, margin, [entry])].margin
                margin = sorted([span.low, margin, span.high])[1]
        if options.several and margin >= self.lowest_hit and "hit" in [e.always for e in entries]:
            above = rule.bands[band_number(rule, margin) :]
            margin = next((max(margin, b.margin.low) for b in above if not b.penalty), margin)
        standing = (entry for entry in entries if not (entry.confirm and options.unconfirmed))
        return self.at_margin(margin, options, tuple(standing))

    @remembered
    def by_face(self, need: int, options: AttackOptions = ONE_HAND) -> dict[int, Strike]:
        """`need` is for the main dice alone."""
        return {face: self._strike(face, need, options) for face in self.die}

    @remembered
    def hits(self, need: int, options: AttackOptions = ONE_HAND) -> frozenset[int]:
        return frozenset(face for face, one in self.by_face(need, options).items() if one.hit)

    @remembered
    def _first_rolls(self, need: int, options: AttackOptions) -> dict[Strike, int]:
        """Over every roll of the main and the added dice."""
        found: dict[Strike, int] = {}
        for extra, count in ways(self.rule.added).items():
            for face, strike in self.by_face(need - extra, options).items():
                found[strike] = found.get(strike, 0) + count * self.die[face]
        return found

    @remembered
    def counted(self, need: int, options: AttackOptions = ONE_HAND) -> dict[Strike, int]:
        """With every confirming roll too, where the rule has one."""
        if not any(entry.confirm for entry in self.rule.natural):
            return self._first_rolls(need, options)
        found: dict[Strike, int] = {}
        for second, second_ways in self._first_rolls(need, options).items():
            own = options._replace(unconfirmed=not second.hit)
            for strike, count in self._first_rolls(need, own).items():
                found[strike] = found.get(strike, 0) + count * second_ways
        return found

    @remembered
    def hit_chance(self, need: int, options: AttackOptions = ONE_HAND) -> Fraction:
        found = self._first_rolls(need, options)
        return Fraction(sum(n for strike, n in found.items() if strike.hit), sum(found.values()))

    @cached_property
    def reach(self) -> int:
        """At any margin or need further from 0 than this, nothing new happens."""
        ends = [abs(end) for entry in self.rule.entries for end in entry.margin.ends]
        return max([0, *ends]) + abs(self.best) + abs(self.worst) + 3
