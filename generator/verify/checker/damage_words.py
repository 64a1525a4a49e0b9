"""Answers that are dice, or a rule's words with figures in them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...core.formula import WEAPON, ZERO, Formula, unsigned
from ...core.markup import escaped, plain
from ...core.ranges import Span
from ...oracle.attack import Strike
from ...oracle.dice import Odds, Ways, odds
from ...rules.fields import Template
from .answers import Answer, AnyOf, Run, Sentence, Test, Whole, Words, joined
from .question import Question, Shown

_FIGURE = "\ufffc"  # Unicode's mark for something that stands in a text
_SOME_MARGINS = (-7, 0, 5, 12)


def _about(totals: Iterable[int]) -> str:
    return f"a roll of {min(totals)} to {max(totals)}"


class RollsLike(NamedTuple):
    q: Question
    right: Ways

    def is_said_by(self, text: str) -> bool:
        read = self.q.reader.rolls(text)
        return read is not None and read == odds(self.right)

    def __str__(self) -> str:
        return _about(self.right)


def dice(q: Question, formula: Formula) -> Answer:
    return RollsLike(q, q.oracle.ways(formula))


class WeaponDice(NamedTuple):
    """Dice that are found to be right count as shown for the weapon. `ending` may follow them."""

    q: Question
    right: Odds
    ending: str = ""

    def is_said_by(self, text: str) -> bool:
        q, text, is_half = self.q, text.removesuffix(self.ending), text.startswith("half")
        for half in q.reader.halves(q.strikes.rule) if is_half else [None]:
            if q.reader.rolls(text, half) == self.right:
                q.shown.add(Shown(q.number, self.right, is_half))
                return True
        return False

    def __str__(self) -> str:
        return _about([total for total, _ in self.right])


def worked_out(q: Question, strike: Strike) -> Answer:
    """All that is rolled with this weapon."""
    right, extras = q.damage.rolled_odds(strike), q.damage.extras(strike)
    reused = "the bonus die" if strike.hit and q.weapon.reuses_dice else ""
    if not (extras or reused):
        return WeaponDice(q, right, " damage")
    said = joined("plus", [WeaponDice(q, right), *(dice(q, extra) for extra in extras), reused])
    return Test(lambda text: said.is_said_by(text.removesuffix(" damage")), str(said))


def with_own_words(q: Question, main: Answer | str) -> Sentence:
    """A weapon's damage with the words and further dice that its list gave."""
    extras = (Sentence("plus", dice(q, extra.dice), extra.words) for extra in q.weapon.extras)
    of_traits = (
        Sentence("plus", dice(q, one)) for one in q.damage.attack.extras[len(q.weapon.extras) :]
    )
    reused = "plus the bonus die" if q.weapon.reuses_dice else ""
    return Sentence(main, q.weapon.words, *extras, *of_traits, reused)


def _for_any_weapon(
    q: Question, right: Formula, margins: Sequence[int], is_amount: bool, is_damage: bool
) -> Answer:
    def test(text: str) -> bool:
        text = text[:1].lower() + text[1:]
        is_half = text.startswith(("half", "½"))
        for half in q.reader.halves(q.strikes.rule) if is_half and q.has("strikes") else [None]:
            read = q.reader.formula(text, is_amount, half)
            if read and all(
                q.reader.with_any_weapon(read, margin, is_damage)
                == q.reader.with_any_weapon(right, margin, is_damage)
                for margin in margins
            ):
                return True
        return False

    return Test(test, "the rule's own formula")


def amount(q: Question, right: Formula, margins: Sequence[int] = _SOME_MARGINS) -> Answer:
    """Such as "+2" or "half"."""
    return _for_any_weapon(q, right, margins, is_amount=True, is_damage=True)


def formula(q: Question, right: Formula, margins: Sequence[int] = _SOME_MARGINS) -> Answer:
    return _for_any_weapon(q, right, margins, is_amount=False, is_damage=False)


def unfilled(q: Question, template: Template) -> Sentence:
    """Emphasis may run across a figure, so the markup is read with a stand-in for each."""
    words = plain("".join(one if isinstance(one, str) else _FIGURE for one in template))
    first, *others = map(escaped, words.split(_FIGURE))
    figures = (formula(q, unsigned(one)) for one in template if not isinstance(one, str))
    return Sentence(first, *(part for pair in zip(figures, others, strict=True) for part in pair))


def faces(rolls: Span) -> Answer:
    return (
        Run(rolls.low, rolls.high)
        if rolls.parity is None
        else Words("odd" if rolls.parity else "even")
    )


def words_of(q: Question, strike: Strike) -> str:
    return q.reader.words(q.strikes.rule, strike)


def name_of(q: Question, strike: Strike) -> str:
    return words_of(q, strike) or ("Hit" if strike.hit else "Miss")


def needs_no_amount(q: Question, strike: Strike) -> bool:
    """Unless something else is said, a hit does normal damage and a miss does none."""
    if strike.damage is None:
        return not strike.hit or bool(words_of(q, strike))
    rolled = q.reader.with_any_weapon(strike.damage, strike.margin)
    return strike.hit and rolled == q.reader.with_any_weapon(WEAPON, 0)


def amount_of(q: Question, strike: Strike) -> Answer:
    return amount(q, strike.damage or ZERO, [strike.margin])


def in_full(q: Question, strike: Strike) -> Answer:
    words, told = words_of(q, strike), amount_of(q, strike)
    full = Sentence(words, "(", told, ")") if words else told
    return AnyOf(Words(name_of(q, strike)), full) if needs_no_amount(q, strike) else full


def without_tags(q: Question, strike: Strike, text: str) -> set[str]:
    """What is left of a label once a short form of each entry's words is taken off its end."""
    rests = {text}
    for tags in reversed(q.reader.tags(q.strikes.rule, strike)):
        rests = {r.removesuffix(tag).rstrip() for r in rests for tag in tags if r.endswith(tag)}
    return {rest.removesuffix(",") for rest in rests}


def label(q: Question, strike: Strike) -> Answer:
    """A grid's cell: an amount, a tag, or both."""

    def test(text: str) -> bool:
        rests = without_tags(q, strike, text)
        if rests & {"", "hit" if strike.hit else "miss"} and needs_no_amount(q, strike):
            return bool(text)
        return any(map(amount_of(q, strike).is_said_by, rests))

    return Test(test, f"{name_of(q, strike)}, with its damage")


def on_scales(q: Question, *ascending: int) -> Answer:
    """An AC, or the attack bonuses of a round, as the campaign prints them."""
    up = joined("/", map(Whole, ascending)) if ascending[1:] else Whole(ascending[0])
    if q.settings.ac == "ascending":
        return up
    down = joined("/", (Whole(10 + q.settings.unarmoured - one) for one in ascending))
    return Sentence(down, "[", up, "]") if q.settings.ac == "both" else down
