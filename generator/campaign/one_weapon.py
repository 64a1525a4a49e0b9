"""A weapon or a score that is typed as options, and read just as a list's cells are."""

from ..core.errors import Problem, quoted
from . import values
from .armour import Armour, Evidence
from .arms import ArmsReader
from .grid import Grid
from .model import Score, Weapon
from .records import Listing
from .settings import Settings

# There is no campaign.toml to answer a question in.
_CURES = {
    "listed_damage": "Give the damage of one attack.",
    "damage_times": "Write 2 x 1d6 for two attacks, 1d6*2 to multiply, or 1d6/x2 for a critical.",
    "bonus_die": "",
}


def typed_weapon(
    bonus: str = "",
    damage: str = "",
    kind: str = "",
    ability: str = "",
    traits: str = "",
    attacks: str = "",
) -> Weapon:
    """It has no name, and without a `bonus` its bonus is open. Raises ValueError."""
    cells = {"weapon": "Weapon", "attack_bonus": bonus, "damage": damage or "-", "type": kind}
    cells |= {"ability": ability, "traits": traits, "attacks": attacks}
    row = [" ".join(text.split()) for text in cells.values()]
    for text in row:
        values.check_legible(text)
    listing = Listing(
        Grid("options", list(cells), 1, [(2, row)], []), "", {key: key for key in cells}
    )
    settings = Settings.model_construct(rules=())
    armour = Armour(listing, settings, Evidence(listing, settings), None)
    reader = ArmsReader(listing, armour, True, None, bonus_from_game=True)
    found = reader.arms(listing.records[0], 1)
    if reader.problems:
        raise ValueError(" ".join(map(_without_a_place, reader.problems)))
    if len(found) > 1:
        typed = quoted(" ".join(filter(None, [attacks, damage, kind, traits])))
        raise ValueError(f"{typed} gives {len(found)} weapons. Ask about one at a time.")
    return found[0].weapon._replace(name="")


def _without_a_place(problem: Problem) -> str:
    message = problem.message
    if problem.answers:
        message = f"{problem.on_page} {_CURES[problem.answers[0].line.split()[0]]}"
    subject = str(problem.field[-1]).replace("_", " ")
    return f"the {subject} {message}".strip()


def typed_score(ability: str, text: str) -> Score:
    """With a sign, it is a modifier. Raises ValueError."""
    try:
        score, modifier, _ = values.score_or_modifier(text)
    except ValueError:
        cure = "Write a score like 16, or a modifier like +3."
        raise ValueError(f"{quoted(text)} is not a {ability.upper()}. {cure}") from None
    return Score(ability.lower(), score, modifier)
