"""Holds the names in a campaign's formulas against those that its lists and its rules give."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from ..core.errors import Address, Problem, nearest, quoted, unplaced
from ..core.formula import ANY_NAME, Formula, Name, walk
from ..core.schema import Model, Source
from ..rules.character import CharacterRule, ChecksRule
from ..rules.fields import Rule, parse_template, word_for
from ..rules.load import Loaded
from ..rules.reference import GridRule, LookupRule
from ..rules.traits import TraitsRule
from .details import USUAL_NAMES
from .model import ABILITIES, Character
from .personal import SAVES, USUAL_TEXTS, texts_of
from .settings import Settings

_ALWAYS = (
    "name ac side strength exceptional hd_plus score ability modifier magic type value roll "
    "weapon dice margin"
)
_ON_EVERY_SHEET = {"class", "level", "ancestry", "hp", "speed", *ABILITIES, *USUAL_TEXTS}
_MOST_NAMED = 12


def _names_in(value: object) -> Iterator[str]:
    if isinstance(value, Formula):
        yield from (part.name for part in walk(value) if isinstance(part, Name))
    elif isinstance(value, Model):
        yield from getattr(value, "only", ())
        yield from _names_in([getattr(value, key) for key in type(value).model_fields])
    elif isinstance(value, dict | tuple | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _names_in(item)


def _names_of(rule: Rule) -> list[str]:
    """The values of a character that it names. Raises ValueError."""
    if isinstance(rule, ChecksRule) and rule.listed_in:
        return [rule.listed_in, *_names_in(rule)]
    if isinstance(rule, CharacterRule | ChecksRule | TraitsRule):
        return [*_names_in(rule)]
    return [*rule.only, *_names_in([parse_template(text, ANY_NAME) for text in texts_of(rule)])]


def _known(rules: Iterable[Rule], everyone: Sequence[Character]) -> set[str]:
    known = {*_ALWAYS.split(), *USUAL_NAMES, *ABILITIES, *(f"{one}_mod" for one in ABILITIES)}
    known |= {
        word for one in everyone for d in one.details for word in (d.name, word_for(d.heading))
    }
    for rule in rules:
        if isinstance(rule, LookupRule):
            known |= {column.word + end for column in rule.column for end in ("", "_mod")}
        elif isinstance(rule, CharacterRule):
            known |= {*rule.define, *map(word_for, rule.optional)}
    return known


def _in_setting(entry: str) -> list[str]:
    heading, _, formula = entry.partition("=")
    return (
        [*_names_in(parse_template(f"{{= {formula}}}", ANY_NAME))]
        if formula
        else [word_for(heading)]
    )


def unknown_names(
    loaded: Sequence[Loaded], everyone: Sequence[Character], settings: Settings, source: Source
) -> Iterator[Problem]:
    known = _known((one.rule for one in loaded), everyone)
    places: list[tuple[Source, Address, Callable[[], list[str]]]] = [
        (one.chain[0], (), partial(_names_of, one.rule)) for one in loaded
    ]
    for key in ("sheet_columns", "roster", "monster_stats"):
        if not (settings.monsters if key == "monster_stats" else settings.party):
            continue
        places += (
            (source, (key,), partial(_in_setting, entry)) for entry in getattr(settings, key)
        )
    places.append((source, ("sheet_ac_shift",), lambda: [*_names_in(settings.sheet_ac_shift)]))
    for its_source, at, names in places if everyone else ():
        try:
            missing = dict.fromkeys(name for name in names() if name.partition(".")[0] not in known)
        except ValueError as error:
            yield its_source.problem(at, str(error))
            continue
        for name in missing:
            cause = f"{quoted(name)} is not a column of the lists or of a look-up."
            close = nearest(name, sorted(known))
            yield its_source.problem(
                at, f"{cause} {close if close.endswith('?') else 'Add one, or remove it.'}"
            )


def idle_headings(
    rules: Mapping[str, Rule], party: Sequence[Character], settings: Settings
) -> list[str]:
    """Of the party's columns that nothing prints or uses."""
    used = _ON_EVERY_SHEET | {
        name for entry in (*settings.sheet_columns, *settings.roster) for name in _in_setting(entry)
    }
    for rule in rules.values():
        used |= {name.partition(".")[0] for name in _names_of(rule)}
        if isinstance(rule, LookupRule | GridRule):
            used.add(rule.rows.name)
    details = (d for one in party for d in one.details if not d.name.startswith(SAVES))
    return [*dict.fromkeys(d.heading for d in details if not {d.name, word_for(d.heading)} & used)]


def unprinted_columns(
    rules: Mapping[str, Rule], party: Sequence[Character], settings: Settings
) -> list[Problem]:
    """A note on them."""
    if not (idle := idle_headings(rules, party, settings)):
        return []
    cause = f"These party columns are not printed: {', '.join(map(quoted, idle[:_MOST_NAMED]))}."
    cure = "To print one on its owner's sheet, name it under"
    return [unplaced(cause).with_cure(f"{cure} sheet_columns.", f"{cure} “Sheet columns”.")]
