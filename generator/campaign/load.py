"""Reads a campaign and all that it names, gathering every problem on the way."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from pathlib import Path

from ..core import limits
from ..core.errors import InputError, Problem, quoted, unplaced
from ..core.files import parse_toml, read_text
from ..core.formula import ZERO
from ..core.schema import Source, validate
from ..rules.aids import StrengthRule
from ..rules.character import CharacterRule
from ..rules.load import Loaded, Review, read_rule
from .arming import Armoury
from .calculator import Calculator
from .character_values import Unknown
from .lists import LISTS, read_lists
from .model import Campaign, Character, Weapon, governing
from .names_used import unknown_names, unprinted_columns
from .settings import Settings
from .strangers import unknown_checks, unknown_class
from .values import WORST_DESCENDING_AC

_MOST_NAMED = 12


def read_campaign(
    path: Path,
    flags: Mapping[str, object],
    within: Path | None,
    review: Review,
    calculator: Calculator,
) -> Campaign:
    file = campaign_file(path)
    source = Source(str(file), read_text(file), flags=frozenset(flags))
    data = parse_toml(source.text, source.file)
    if "kind" in data or "extends" in data:
        cure = 'List it under rules in a campaign.toml, or see it with "playaid table".'
        raise InputError(Problem(source.file, "", f"is a rule, not a campaign. {cure}"))
    settings = validate(Settings, {**data, **flags}, source)

    problems: list[Problem] = []
    loaded = _without_fallbacks(
        read_rules(settings.rules, file.parent, source, problems, within, review)
    )
    rules = {one.name: one.rule for one in loaded}
    notes = [problem for one in loaded for problem in one.notes]
    files = {key: beside(file, name) for key in LISTS if (name := getattr(settings, key))}
    lists: dict[str, tuple[Character, ...]] = dict.fromkeys(LISTS, ())
    armoury, game = (
        Armoury(rules, settings, review, calculator),
        governing(rules.values(), CharacterRule),
    )
    try:
        found, heard = read_lists(
            files, settings, source, armoury.strength, calculator, bool(game and game.to_hit)
        )
        found["monsters"] = tuple(
            one._replace(is_monster=True) for one in found.get("monsters", ())
        )
        if not problems:
            problems += unknown_names(
                loaded, [one for side in found.values() for one in side], settings, source
            )
        if not problems:
            problems += _strangers(found.get("party", ()), armoury, files.get("party"), notes)
        if not problems:
            settings = _with_shifted_acs(settings, found.get("party", ()), armoury, source)
            lists |= {key: _armed(found[key], armoury, str(files[key])) for key in files}
            notes += [
                *heard,
                *_undefined(armoury),
                *unprinted_columns(rules, lists["party"], settings),
            ]
    except InputError as error:
        problems += error.problems
    problems += _conflicts(settings, lists, source)
    if problems:
        raise InputError(*problems)
    return Campaign(
        settings,
        rules,
        lists["party"],
        lists["monsters"],
        file.parent,
        tuple(notes),
        flags,
        (source, *(link for one in loaded for link in one.chain)),
        tuple(problem for one in loaded for problem in one.doubts),
        armoury.figured,
    )


def _without_fallbacks(loaded: list[Loaded]) -> list[Loaded]:
    """Another rule of its kind takes a fallback's place, and its section."""
    for fallback in [one for one in loaded if one.rule.governs == "fallback"]:
        rivals = (one for one in loaded if type(one.rule) is type(fallback.rule))
        if rival := next((one for one in rivals if one.rule.governs == "first"), None):
            rule = rival.rule.changed(section=rival.rule.section or fallback.rule.section)
            others = [one for one in loaded if one is not rival]
            loaded = [rival._replace(rule=rule) if one is fallback else one for one in others]
            if isinstance(rule, StrengthRule):  # it still says what the other abilities add
                loaded.append(fallback._replace(rule=fallback.rule.changed(screen=False)))
    return loaded


def _strangers(
    party: tuple[Character, ...], armoury: Armoury, file: Path | None, notes: list[Problem]
) -> list[Problem]:
    """Adds to `notes` what is only worth a note."""
    problems = []
    for one in party:
        values, place = armoury.values(one), f"from row {one.row}, {quoted(one.name)}"
        try:
            said = [*unknown_checks(values)]
            if cause := unknown_class(values):
                said.append(f"{cause}. The sheet has none of a class's saves, features or attacks.")
            notes += (Problem(str(file), place, text, (one.row,)) for text in said)
        except ValueError as error:
            problems.append(Problem(str(file), place, str(error), (one.row,)))
    return problems


def _with_shifted_acs(
    settings: Settings, party: tuple[Character, ...], armoury: Armoury, source: Source
) -> Settings:
    """By the middle one of the characters' shifts."""
    shifts = []
    for one in party if settings.sheet_ac_shift else ():
        try:
            shifts.append(armoury.values(one).number(settings.sheet_ac_shift or ZERO))
        except Unknown:
            continue
        except ValueError as error:
            raise InputError(source.problem(("sheet_ac_shift",), str(error))) from None
    if not shifts:
        return settings
    middle = sorted(shifts)[(len(shifts) - 1) // 2]
    acs = (ac + middle for ac in settings.sheet_acs)
    is_ascending = settings.ac == "ascending"
    return settings.changed(
        sheet_ac=tuple(ac if is_ascending else settings.armour_sum - ac for ac in acs)
    )


def _armed(listed: tuple[Character, ...], armoury: Armoury, file: str) -> tuple[Character, ...]:
    armed, problems = [], []
    for one in listed:
        weapons: list[Weapon] = []
        for weapon in one.weapons:
            try:
                weapons += armoury.arm(one, weapon)
            except (ValueError, InputError) as error:
                place = f"from row {one.row}, {quoted(one.name)}, {quoted(weapon.name)}"
                problems.append(Problem(file, place, str(error), (one.row,)))
        armed.append(one._replace(weapons=tuple(weapons)))
    if problems:
        raise InputError(*problems)
    return tuple(armed)


def _undefined(armoury: Armoury) -> list[Problem]:
    if not armoury.traits.unknown:
        return []
    words = ", ".join(map(quoted, [*armoury.traits.unknown][:_MOST_NAMED]))
    cure = 'To make one count, define it in a rule of the kind "traits"; "playaid rules" lists one.'
    return [unplaced(f"These traits are printed, but change no figure: {words}. {cure}")]


def campaign_file(path: Path) -> Path:
    if path.is_dir() and not (path / "campaign.toml").exists():
        cure = 'Name a campaign\'s folder, or start one with "playaid new my-game".'
        raise InputError(Problem(str(path.resolve()), "", f"holds no campaign.toml. {cure}"))
    return path / "campaign.toml" if path.is_dir() else path


def beside(file: Path, name: str) -> Path:
    return file.parent / name.replace("\\", "/")


def read_rules(
    references: Sequence[str],
    folder: Path,
    source: Source,
    problems: list[Problem],
    within: Path | None,
    review: Review,
) -> list[Loaded]:
    rules: list[Loaded] = []
    for number, reference in enumerate(references):
        at = ("rules", number)
        try:
            loaded = read_rule(reference, folder, within, review)
        except InputError as error:
            problems += (p if p.file else p.at(source.problem(at, "")) for p in error.problems)
            continue
        if any(other.name == loaded.name for other in rules):
            cause = f"two rules are called {quoted(loaded.name)}."
            problems.append(source.problem(at, f"{cause} Remove one, or rename its file."))
        rules.append(loaded)
    return rules


def _conflicts(
    settings: Settings, lists: Mapping[str, tuple[Character, ...]], source: Source
) -> Iterator[Problem]:
    def wrong(key: str, message: str) -> Problem:
        return source.problem((key,), message)

    for key in ("monsters", "cards"):
        if getattr(settings, key) and not settings.party:
            yield wrong(key, "needs a party.").with_cure(
                'Add party = "party.csv".', "Add a character."
            )
    if settings.pick_monsters and not settings.monsters:
        cure = 'Add monsters = "monsters.csv".'
        yield wrong("pick_monsters", "needs a list.").with_cure(cure, "Add a monster.")
    if len(settings.sheet_ac or ()) > limits.SHEET_ACS:
        yield wrong("sheet_ac", f"has more than the limit of {limits.SHEET_ACS} ACs. Narrow it.")
    elif settings.ac != "ascending" and max(settings.sheet_ac or [0]) > WORST_DESCENDING_AC:
        yield wrong("sheet_ac", 'counts downwards in this campaign. Write it like "9..0".')
    if len(settings.sheet_saves) > limits.SHEET_ACS:
        yield wrong("sheet_saves", f"has more than the limit of {limits.SHEET_ACS}. Narrow it.")
    for attackers, targets in permutations(lists.values()):
        if sum(len(one.weapons) for one in attackers) * len(targets) > limits.TABLE_CELLS:
            cause = f"makes a grid of more than the limit of {limits.TABLE_CELLS:,} cells."
            cures = "Name fewer in pick_monsters.", "Name fewer in “Pick monsters”."
            yield wrong("monsters", cause).with_cure(*cures)
            return
