"""Puts a typed weapon under a campaign's rules: its attack rule, its ability and its traits."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from ..core import limits
from ..core.dice_notation import with_rerolls
from ..core.formula import ZERO, Dice, Formula, dice_in, explodes, plus, rebuilt
from ..core.ranges import Span
from ..core.remember import remembered
from ..rules.aids import StrengthRule
from ..rules.charts import AttackRule
from ..rules.fields import Rule
from ..rules.load import Review, unnamed_attack
from ..rules.traits import ROLL, TraitsRule
from ..rules.variants import Changes, variant
from .bonus import bonus_parts, weapon_values
from .calculator import Calculator
from .character_values import CharacterValues, Unknown, scores_of
from .held_traits import Held, Traits, formulas
from .model import ABILITIES, Attack, AttackOptions, Character, Reused, Strength, Weapon, governing
from .settings import PrintSettings
from .strangers import unknown_class

_USUAL_ABILITY = {"finesse": "finesse", "spell": "none"}


def _rerolled(dice: Formula, faces: Span) -> Formula:
    def change(part: Formula) -> Formula | None:
        if not isinstance(part, Dice) or part.explodes:
            return None
        again = [face for face in part.faces if face in faces]
        return with_rerolls(part, again, once=True) if 0 < len(again) < len(part.faces) else part

    return rebuilt(dice, change)


def _resized(dice: Formula, like: Formula) -> Formula:
    sides = [one.sides for one in dice_in(like)]
    if not sides:
        raise ValueError("needs a die after the trait's name, like d12.")
    return rebuilt(dice, lambda d: replace(d, sides=sides[0]) if isinstance(d, Dice) else None)


def _sizes(die: Formula) -> set[tuple[int, int]]:
    return {(dice.sides, abs(dice.keep) or dice.number) for dice in dice_in(die)}


class Armoury:
    """Its methods raise ValueError, with the cause and the cure."""

    def __init__(
        self,
        rules: Mapping[str, Rule],
        settings: PrintSettings,
        review: Review,
        calculator: Calculator,
    ) -> None:
        self.rules, self.settings, self.review, self.calculator = (
            rules,
            settings,
            review,
            calculator,
        )
        self.attacks = {name: rule for name, rule in rules.items() if isinstance(rule, AttackRule)}
        self.governing = governing(rules.values(), AttackRule) or unnamed_attack("plain-attack")
        self.strength = governing(rules.values(), StrengthRule)
        defined = [t for rule in rules.values() if isinstance(rule, TraitsRule) for t in rule.trait]
        self.traits = Traits(defined, self.attacks)
        self.figured: dict[Formula, int] = {}

    def values(self, one: Character) -> CharacterValues:
        return CharacterValues(one, self.rules, self.settings, self._whole)

    def _whole(self, formula: Formula) -> int:
        self.figured[formula] = self.calculator.whole(formula)
        return self.figured[formula]

    def arm(self, one: Character, weapon: Weapon) -> list[Weapon]:
        """The weapon, and the same again with each of its options."""
        values = self.values(one)
        try:
            return self._with_options(weapon, values)
        except Unknown as error:
            if error.name not in ABILITIES and (cause := unknown_class(values)):
                cure = "Use one of those, or type the whole attack bonus or DC."
                raise ValueError(f"{cause}. {cure}") from None
            cause = error.explained(self.rules, "Add it, or type the attack bonus.")
            raise ValueError(cause) from None

    def _with_options(self, weapon: Weapon, values: CharacterValues) -> list[Weapon]:
        rolls_to_hit = weapon.bonus is not None
        typed = [*dict.fromkeys([*weapon.traits, *(values.one.traits if rolls_to_hit else ())])]
        rules = [rule for name in typed if (rule := self._rule_named(name))]
        words = [name for name in typed if not self._rule_named(name)]
        aimed = weapon._replace(aim=self._aim(weapon, values))
        held = self.traits.of(words, weapon_values(values, aimed), rolls_to_hit)
        options = [one for one in held if one.trait.option]
        usual = [one for one in held if not one.trait.option]
        weapon = weapon._replace(
            traits=tuple(name for name in typed if name not in [one.typed for one in options])
        )
        weapon = _all_in_one(weapon) if weapon.save and weapon.extras else weapon
        weapon = _with_dc(weapon, values)
        rule = rules[-1] if rules else self._usual_rule(weapon)
        armed = [self._armed(weapon, values, rule, usual)]
        for one in options:
            named = weapon._replace(name=f"{weapon.name}, {one.trait.name}")
            armed.append(self._armed(named, values, rule, [*usual, one]))
        return armed

    def _rule_named(self, typed: str) -> AttackRule | None:
        name = typed.casefold().removesuffix(".toml").replace(" ", "-")
        return next((rule for own, rule in self.attacks.items() if own.casefold() == name), None)

    def _usual_rule(self, weapon: Weapon) -> AttackRule:
        if weapon.save and weapon.damage and not weapon.save.is_said:
            raise ValueError('does not say what a save does. Add "half" or "none" after its DC.')
        if weapon.save:
            return unnamed_attack("save-for-half" if weapon.save.half else "save-for-none")
        return self.governing

    @remembered
    def _variant(self, rule: AttackRule, changes: Changes) -> AttackRule:
        if explodes(*changes.rolls):
            raise ValueError("an attack roll cannot have exploding dice. Use plain ones.")
        changed = variant(rule, changes)
        if rule.read == "natural" and _sizes(changed.die) != _sizes(rule.die):
            raise ValueError(
                "changes the die that the rule's charts are read with. Name another rule."
            )
        if changed is not rule and (mistakes := self.review(changed).mistakes):
            at, cause = mistakes[0]
            raise ValueError(f"with its traits, the attack rule's {at[-1]} {cause}")
        return changed

    def _armed(
        self, weapon: Weapon, values: CharacterValues, base: AttackRule, held: list[Held]
    ) -> Weapon:
        abilities = [weapon.ability, *(one.trait.ability for one in reversed(held))]
        weapon = weapon._replace(ability=next(filter(None, abilities), ""))
        weapon = weapon._replace(aim=self._aim(weapon, values))
        values = weapon_values(values, weapon)
        changes = Changes(
            tuple(formulas(held, "roll", values)),
            min(map(values.number, formulas(held, "critical_on", values)), default=None),
            any(one.trait.always_hits for one in held),
            next(reversed(formulas(held, "critical_damage", values)), None),
        )
        rule, reused = self._variant(base, changes), None
        if weapon.bonus_dice:
            reused = Reused(weapon.bonus_dice, rule) if weapon.reuses_dice else None
            rule = self._variant(rule, Changes((plus(ROLL, weapon.bonus_dice),)))
        if weapon.bonus is not None:
            weapon = _with_later_attacks(self._with_bonus(weapon, values, held), base, held)
        options = AttackOptions(weapon.kind == "two-handed", weapon.several)
        attack = Attack(
            rule, ZERO, options, self._strength(weapon, values), reused=reused, base=base
        )
        traits = tuple(one.trait for one in held if one.trait.effect)
        return weapon._replace(
            armed=_with_dice(attack, weapon, held, values), defined_traits=traits
        )

    def _with_bonus(self, weapon: Weapon, values: CharacterValues, held: list[Held]) -> Weapon:
        parts, bonus = tuple(bonus_parts(weapon, values, held)), 0
        for part in parts:
            number = values.number(part.formula)
            bonus += self.settings.armour_sum - number if part.is_thac0 else number
        if abs(bonus) > limits.SCORE:
            raise ValueError(f"has a bonus past the limit of ±{limits.SCORE:,}. Check its parts.")
        return weapon._replace(bonus=bonus, bonus_parts=parts)

    def _aim(self, weapon: Weapon, values: CharacterValues) -> str:
        """The ability that a game adds to its attack bonus, or "none"."""
        usual = _USUAL_ABILITY | {"missile": "dex"} | (values.game.aims_with if values.game else {})
        aim = (
            weapon.ability if weapon.ability not in ("", "none") else usual.get(weapon.kind, "str")
        )
        if aim not in (*ABILITIES, "finesse", "none"):  # a value that names one
            is_given = weapon.bonus_is_open or values.has(aim)  # else it does not matter
            named = values.plain(aim).casefold()[:3] if is_given else ""
            aim = named if named in ABILITIES else "none"
        return self._better(values) if aim == "finesse" else aim

    def _better(self, values: CharacterValues) -> str:
        """Of STR and DEX."""
        scores, rule = scores_of(values.one), self.strength
        if "dex" not in scores or "str" not in scores:
            return "dex"

        def worth(ability: str) -> int:
            _, score, modifier = scores[ability]
            if modifier is not None:
                return modifier
            return self.calculator.strength_modifier(rule, score or 0) if rule else score or 0

        return max(("str", "dex"), key=worth)

    def _strength(self, weapon: Weapon, values: CharacterValues) -> Strength | None:
        rule, one = self.strength, values.one
        if not rule or weapon.complete:
            return None
        # A house rule for STR leaves the other abilities to the game's own rule.
        rules = [one for one in self.rules.values() if isinstance(one, StrengthRule)]
        game = next((one for one in rules if one.governs == "fallback"), rule)
        usual = _USUAL_ABILITY | {"missile": "str" if rule.missiles else "none"}
        usual.update((*game.adds.items(), *rule.adds.items()))
        ability = weapon.ability or ("none" if weapon.save else usual.get(weapon.kind, "str"))
        ability = usual["finesse"] if ability == "finesse" else ability
        ability = self._better(values) if ability == "finesse" else ability
        score = scores_of(one).get(ability)
        if score is None and ability not in ("str", "none") and weapon.damage:
            cure = 'Give it, or make the weapon\'s ability "none".'
            raise ValueError(f"adds {ability.upper()}, which is not given. {cure}")
        exceptional = one.percentile if ability == "str" else 0
        rule = rule if ability == "str" else game
        return score and Strength(rule, score.score or 0, score.modifier, exceptional)


def _with_dc(weapon: Weapon, values: CharacterValues) -> Weapon:
    if not weapon.save or weapon.save.dc:
        return weapon
    if values.one.is_monster or not (values.game and values.game.save_dc):
        raise ValueError("names a save, but no DC. Write it like DC 15 Dex half.")
    formula = values.game.save_dc
    return weapon._replace(save=weapon.save._replace(dc=values.number(formula), formula=formula))


def _all_in_one(weapon: Weapon) -> Weapon:
    """A save halves the further dice too."""
    damage = plus(weapon.damage or ZERO, *(extra.dice for extra in weapon.extras))
    words = ", ".join(filter(None, (weapon.words, *(extra.words for extra in weapon.extras))))
    return weapon._replace(damage=damage, words=words, extras=())


def _with_later_attacks(weapon: Weapon, rule: AttackRule, held: list[Held]) -> Weapon:
    """A typed sequence stands. A typed number of attacks says how many of the rule's are made."""
    counts = [one.trait.attacks for one in held if one.trait.attacks]
    if counts and weapon.attacks == 1 and not (weapon.later or weapon.routine):
        weapon = weapon._replace(attacks=Fraction(counts[-1]))
    given = [one.trait.later_attacks for one in held if one.trait.later_attacks is not None]
    later = given[-1] if given else rule.later_attacks
    if weapon.later or weapon.routine or not later or weapon.attacks.denominator > 1:
        return weapon
    if weapon.attacks > 1:
        later = tuple(later[min(n, len(later) - 1)] for n in range(int(weapon.attacks) - 1))
    return weapon._replace(later=later, attacks=Fraction(1))


def _with_dice(attack: Attack, weapon: Weapon, held: list[Held], values: CharacterValues) -> Attack:
    own, extras = weapon.damage or ZERO, [extra.dice for extra in weapon.extras]
    sizes = formulas(held, "critical_die", values)
    dice = [own, _resized(own, sizes[-1]) if sizes else own]
    for faces in filter(None, (one.trait.reroll for one in held)):
        dice = [_rerolled(one, faces) for one in dice]
    adds, of_traits = formulas(held, "adds", values), formulas(held, "extra_damage", values)
    if weapon.save:  # a save halves it all
        adds, of_traits = adds + of_traits, []
    if adds:
        dice = [plus(one, *adds) for one in dice]
    again = extras if attack.rule.critical_extras else []
    return attack._replace(
        dice=dice[0],
        critical_dice=dice[1] if sizes else None,
        extras=(*extras, *of_traits),
        critical_extras=(*again, *formulas(held, "critical_extra", values)),
    )
