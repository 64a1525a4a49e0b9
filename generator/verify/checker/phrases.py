"""Reads a title, heading or sentence by the vocabulary, checking any figure in it."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from .question import NotGiven, Question
from .terms import AXES, MEASURES, Facts
from .vocabulary import HEADINGS, SENTENCES, TITLES, Gives

Scope = tuple[str, object]  # an axis's fact, and the value that it is within


class Reading(NamedTuple):
    """What some text has told. It holds for each of `cases`, since a heading may be a range.
    `terms` were used, and for each axis, `left` holds the values that are still to be printed."""

    cases: list[Facts]
    terms: frozenset[str]
    left: Mapping[Scope, tuple[Sequence[Any], list[int]]]

    def about(self, cases: list[Facts]) -> "Reading":
        return Reading(cases, self.terms, self.left)

    def giving(self, facts: Facts) -> "Reading":
        return Reading([case | facts for case in self.cases], self.terms, self.left)

    def using(self, term: str) -> "Reading":
        """One that is used for a weapon is also noted with that weapon's number."""
        number = self.cases[0].get("number")
        used = {term} if number is None else {term, f"{term}:{number}"}
        return Reading(self.cases, self.terms | used, self.left)


START = Reading([{}], frozenset(), {})


def take(name: str, text: str, q: Question, so_far: Reading) -> Reading | None:
    """Reads text as a value of an axis, or a run of them. `q` has the facts of the first case
    so far. Raises NotGiven."""
    axis = AXES[name]
    scope: Scope = axis.fact, getattr(q, axis.within) if axis.within else None
    if scope in so_far.left and not axis.loose:
        values, left = so_far.left[scope]
    else:
        values = axis.values(q)
        left = list(range(len(values)))
    places = axis.pick(q, text, values, left)
    if not places:
        return None
    picked = [values[at] for at in places]
    cases: list[Facts] = [{axis.fact: tuple(picked)}]
    if not axis.together:
        cases = [{"run": picked, axis.fact: one} for one in picked]
        if axis.more:
            cases = [case | axis.more(q, case[axis.fact]) for case in cases]
    remaining = {} if axis.loose else {scope: (values, sorted(set(left).difference(places)))}
    both = [before | case for before in so_far.cases for case in cases]
    return Reading(both, so_far.terms | {name}, {**so_far.left, **remaining})


@cache  # of the vocabulary, which is fixed
def _parts(phrase: str) -> tuple[str, ...]:
    """Words and slots by turns."""
    return tuple(re.split(r"\{(\w+)\}", phrase))


def _has_shape(phrase: str, text: str) -> bool:
    """Whether it has the phrase's words, with anything in the slots."""
    parts = _parts(phrase)
    if not (text.startswith(parts[0]) and text.endswith(parts[-1])):
        return False
    if len(parts) == 1:
        return text == phrase
    at = len(parts[0])
    for words in parts[2:-1:2]:
        if (found := text.find(words, at)) < 0:
            return False
        at = found + len(words)
    return at + len(parts[-1]) <= len(text)


class Likely(NamedTuple):
    """The phrases of the vocabulary whose words a text has."""

    titles: list[str]
    headings: list[str]
    sentences: list[str]


@lru_cache(maxsize=4096)  # every sheet repeats the same headings
def likely(text: str) -> Likely:
    starts, found = ("{", text[:1]), []
    for phrases in (TITLES, HEADINGS, SENTENCES):
        found.append([one for one in phrases if one[:1] in starts and _has_shape(one, text)])
    return Likely(*found)


def _fill(name: str, text: str, q: Question, so_far: Reading) -> Reading | None:
    if name in AXES:
        return take(name, text, q.in_case(so_far.cases[0]), so_far)
    for case in so_far.cases:
        if not MEASURES[name](q.in_case(case)).is_said_by(text):
            return None
    return so_far.using(name)


def _match(parts: Sequence[str], text: str, q: Question, so_far: Reading) -> Reading | None:
    if len(parts) == 1:
        return so_far if text == parts[0] else None
    words, slot, then = parts[:3]
    if not text.startswith(words):
        return None
    text = text[len(words) :]
    for end in [len(text) - len(then)] if len(parts) == 3 else range(len(text) + 1):
        filled = _fill(slot, text[:end], q, so_far) if text.startswith(then, end) else None
        if found := filled and _match(parts[2:], text[end:], q, filled):
            return found
    return None


def read(
    phrase: str, text: str, q: Question, so_far: Reading, gives: Gives | None = None
) -> Reading | None:
    try:
        facts = gives(q) if callable(gives) else gives
        return _match(_parts(phrase), text, q, so_far.giving(facts) if facts else so_far)
    except NotGiven:
        return None


def _is_prose(text: str) -> bool:
    """Fixed words that hold no figure, and do not look like a sentence that can be checked."""
    words = (words for phrase in likely(text).sentences for words in _parts(phrase)[::2])
    return not re.search("[0-9=]", text) and not re.search("[a-z]", "".join(words))


def _sentence(text: str, q: Question, so_far: Reading) -> Reading | None:
    for phrase in likely(text).sentences:
        if found := read(phrase, text, q, so_far, SENTENCES[phrase]):
            # The facts that a sentence gives for its own figures end with it.
            slots = _parts(phrase)[1::2]
            is_claim = len(slots) > 1 and slots[0] in AXES
            return found.about(so_far.cases) if is_claim else found
    return None


def read_line(text: str, q: Question, so_far: Reading, allows_prose: bool = True) -> Reading | str:
    """Sentences with " · " between them. Gives back the first that is wrong, if any is."""
    pieces = text.split(" · ") if text else []
    while pieces:
        for count in range(1, len(pieces) + 1):  # a user's name may have that mark in it
            if found := _sentence(" · ".join(pieces[:count]), q, so_far):
                so_far, pieces = found, pieces[count:]
                break
        else:
            if not (allows_prose and _is_prose(pieces[0])):
                return pieces[0]
            pieces = pieces[1:]
    return so_far
