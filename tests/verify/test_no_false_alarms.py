"""Whatever a rule says, the engine's tables and the checker's reading of them agree."""

import json
import random

import playaid
import pytest
from conftest import FUZZ
from helpers import HEADER, campaign, check_declared, rule
from playaid import InputError

NAMES = ["", "", "Hit", "Miss", "Gash", "2 cuts", "A = B · C", "Chance", "half", "Ow.", "12", "+1"]
EFFECTS = ["", "", "", "falls", "{= margin // 3} step(s) back", "is 5 ft off", "{= 2 - margin}"]
DAMAGES = [
    *["weapon"] * 4,
    *["2 * weapon", "weapon + dice", "highest(weapon)", "weapon + highest(dice)", "3", "d6 + 1"],
    *["weapon + margin // 3", "half_up(weapon)", "max(1, weapon // 2)", "weapon // 2 + 1"],
    *["max(weapon, dice)", "weapon + weapon // 2", "weapon - 5", "-d4 + weapon", "5 * weapon"],
    *["min(weapon, 6) + 2", "max(d6, 3) + max(d6, 3)", "2d6kh1", "margin", "dice", "weapon * d2"],
    *["min(weapon, dice, d8) + 1", "3 - d4", "highest(weapon) + dice", "0", "weapon - d4 - 1"],
]
ROLLS = ["d20", "d20", "d20", "2d10", "2d20kh1", "d20 + d4", "d20 - d4", "d100", "3d6", "d66"]
FOLLOW_UPS = [
    {
        "follow_up": "d6",
        "result": [
            {"roll": "odd", "effect": "{= roll} yard(s)"},
            {"roll": "even", "effect": "", "extra_damage": "d4"},
        ],
    },
    {
        "follow_up": "2d4 + 1",
        "result": [
            {"roll": "..5", "effect": "up"},
            {"roll": "6..", "effect": "down", "extra_damage": "-1"},
        ],
    },
]
WEAPONS = ["1d8", "1d4", "2d6+1", "1", "1d4-2", "1d6 + poison", "1d6 plus 1d4 cold", "special"]
WEAPONS += ["d4!", "2d6ro<3", "3d6dl1"]
BONUSES = [*map(str, range(-3, 15)), "+9/+4/-1", "+3+d3", "DC 13 Dex half", "DC 9 Wis none", "none"]
TRAITS = ["advantage", "critical 18", "x3", "agile", "deadly d10", "fatal d12", "great weapon"]
TRAITS += ["sneak attack 2d6", "flaming d6", "reach", "margin-tricks", "natural-wounds"]


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {as_toml(one)}" for key, one in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def sometimes(dice, chance, keys):
    return keys if dice.random() < chance else {}


def entry(dice, harms):
    keys = {"name": dice.choice(NAMES), "effect": dice.choice(EFFECTS)}
    keys |= sometimes(dice, harms, {"damage": dice.choice(DAMAGES)})
    keys |= sometimes(dice, 0.15, {"critical": True}) | sometimes(dice, 0.15, {"penalty": True})
    keys |= sometimes(dice, 0.15, {"short": [dice.choice(["", "X", "!"])]})
    return keys | sometimes(dice, 0.15, dice.choice(FOLLOW_UPS))


def natural(dice):
    keys = sometimes(dice, 0.7, entry(dice, 0.4))
    keys |= {"roll": dice.choice(["20", "1", "19..20", "odd", "11", "..3"])}
    keys |= sometimes(dice, 0.3, {"always": dice.choice(["hit", "miss"])})
    keys |= sometimes(dice, 0.2, {"shift": dice.choice([1, -1, 2])})
    keys |= sometimes(dice, 0.2, {"on": dice.choice(["hit", "miss", "any"])})
    keys |= sometimes(dice, 0.2, {"margin": dice.choice(["4..", "..-2", "0..3"])})
    keys |= sometimes(dice, 0.2 if "shift" not in keys else 0, {"confirm": True})
    return keys | sometimes(dice, 0.2, {"extra_damage": dice.choice(DAMAGES)})


def attack_rule(dice):
    cuts = sorted({dice.choice([0, 0, 0, 1, 2]), *dice.sample(range(-9, 13), dice.randint(0, 4))})
    ends = zip(["", *cuts], [*(cut - 1 for cut in cuts), ""], strict=True)
    bands = [
        entry(dice, 0.9 if high == "" or high >= 0 else 0.2) | {"margin": f"{low}..{high}"}
        for low, high in ends
    ]
    if dice.random() < 0.3:
        bands = [{"margin": "..-1"}, {"margin": "0..", "damage": "weapon"}]
    keys = {"kind": "attack", "title": "Own · 2", "roll": dice.choice(ROLLS), "band": bands}
    keys |= {"natural": [natural(dice) for _ in range(dice.randint(0, 3))]}
    keys |= sometimes(dice, 0.3, {"read": "natural"}) | sometimes(dice, 0.3, {"two_handed": 2})
    keys |= sometimes(dice, 0.1, {"effects": False}) | sometimes(
        dice, 0.2, {"critical_extras": True}
    )
    keys |= sometimes(dice, 0.2, {"later_attacks": [-5, -10]})
    return "\n".join(f"{key} = {as_toml(value)}" for key, value in keys.items())


def party(dice):
    rows = []
    for name in ("Ann", "Bo"):
        who = f"{name},{dice.choice([3, 7, 10, 16, 20, 32, '18/76'])},{dice.randint(11, 19)}"
        for _ in range(dice.randint(1, 3)):
            weapon = f"{dice.choice(['Axe', 'Result', 'Bow 2'])},{dice.choice(BONUSES)}"
            kind = dice.choice(["", "two-handed", "missile"])
            damage = "1d6 + bonus die" if weapon.endswith("d3") else dice.choice(WEAPONS)
            attacks = 1 if "/" in weapon else dice.choice([1, 1, 2])
            traits = "; ".join(dice.sample(TRAITS, dice.choice([0, 0, 1, 2])))
            rows.append(f"{who},{weapon},{damage},{kind},{attacks},{traits}")
    return HEADER.replace("\n", ",traits\n") + "\n".join(rows)


@pytest.mark.parametrize("seed", range(FUZZ or 40))
def test_a_random_attack_rule(seed):
    dice = random.Random(seed)
    others = dice.sample(["strength-dice", "parry", "small-dice"], dice.randint(0, 3))
    ac = dice.choice(["ascending", "descending", "both"])
    rules = [rule(attack_rule(dice)), *others, "weapon-traits", "margin-tricks", "natural-wounds"]
    try:
        faults = check_declared(
            campaign(
                rules,
                party(dice),
                ac=ac,
                party_ac="ascending",
                also=["rule/grid"],
                leave_out=rules[-2:],
            )
        )
    except InputError as error:
        assert any(cause in str(error) for cause in ("limit", "STR", "changes the die"))
    else:
        assert faults == []


def test_a_miss_and_a_hit_with_one_name_and_damage():
    typed = [{"name": "Cut", "margin": margin, "damage": "weapon"} for margin in ("..-1", "0..")]
    file = rule(f'kind = "attack"\ntitle = "Cuts"\nroll = "d100"\nband = {as_toml(typed)}')
    assert check_declared(campaign([file], None, also=["rule/grid"])) == []


def test_a_natural_roll_whose_miss_and_hit_share_a_band():
    bands = [{"margin": "..1", "damage": "weapon"}, {"margin": "2..", "damage": "2d6"}]
    keys = {"kind": "attack", "title": "Wide", "roll": "d20 + d4", "band": bands}
    keys["natural"] = [{"roll": "11", "extra_damage": "d4", "on": "any"}]
    file = rule("\n".join(f"{key} = {as_toml(value)}" for key, value in keys.items()))
    assert check_declared(campaign([file], HEADER + "Ann,10,12,Axe,3,1d8,,\n")) == []


def roll_rule(dice):
    is_under = dice.random() < 0.4
    cuts = sorted(dice.sample(range(-6, 7) if is_under else range(3, 13), dice.randint(1, 4)))
    bands = [
        {"total": f"{low}..{high}", "name": dice.choice(NAMES), "effect": dice.choice(EFFECTS)}
        | sometimes(dice, 0.2, dice.choice(FOLLOW_UPS))
        for low, high in zip(["", *cuts], [*(cut - 1 for cut in cuts), ""], strict=True)
    ]
    keys = {"kind": "roll", "title": dice.choice(NAMES[2:]), "band": bands}
    keys |= {"roll": dice.choice(["2d6", "d12", "d12 + d4", "3d6kh2"])}
    keys |= {"under": "5..9"} if is_under else {"modifiers": dice.choice(["0", "-1..1", "2..3"])}
    keys |= sometimes(dice, 0.3, {"chances": "fraction"})
    entry = {"roll": dice.choice(["12", "odd"]), "shift": dice.choice([0, 1, -1])}
    keys |= sometimes(dice, 0.5, {"natural": [entry | sometimes(dice, 0.4, FOLLOW_UPS[0])]})
    return "\n".join(f"{key} = {as_toml(value)}" for key, value in keys.items())


@pytest.mark.parametrize("seed", range(FUZZ or 40))
def test_a_random_roll_rule(seed):
    file = rule(roll_rule(random.Random(seed)))
    every = [table.id for table in playaid.tables(file)]
    assert check_declared(campaign([file], None, also=[*every, "rule/chances"])) == []
