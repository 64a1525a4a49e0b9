"""Which way a list's ACs count, from all that the campaign and both of its lists tell."""

import re
from contextlib import suppress
from typing import NamedTuple

from ..core.errors import Answer, InputError, quoted, unplaced
from . import values
from .questions import question
from .records import Listing, Record
from .settings import Settings
from .values import WORST_DESCENDING_AC

UP, DOWN = "ascending", "descending"
_UNARMOURED = 10  # ascending; few creatures are below it, and few descending ACs are above it
_LOW, _VERY_LOW = 7, 4  # ascending ACs that are rare, and all but unheard of


class Typed(NamedTuple):
    """`order` is how the first number counts, if the cell itself tells."""

    first: int
    second: int | None
    order: str | None


def _typed(text: str) -> Typed:
    first, second = values.pair(text)
    if second is not None and max(first, second) > WORST_DESCENDING_AC:
        return Typed(first, second, UP if first > second else DOWN)
    said = re.search(f"{UP}|{DOWN}", text.lower())
    return Typed(first, second, said[0] if said else None)


class Evidence:
    """What one list shows, in all of its rows."""

    def __init__(self, listing: Listing, settings: Settings) -> None:
        cells = []
        for record in listing.records:
            with suppress(ValueError):
                cells.append(_typed(record.text("ac")))
        self.plain = [ac.first for ac in cells if ac.second is None and not ac.order]
        self.has_thac0 = any(record.text("thac0") for record in listing.records)
        self.pair_orders = {ac.order for ac in cells if ac.order and ac.second is not None}
        if any(ac.second == WORST_DESCENDING_AC and not ac.order for ac in cells):
            self.pair_orders.add(DOWN)  # 7 [12]
        stated = self.pair_orders | {ac.order for ac in cells if ac.order}
        self.look = self._look(stated, self.has_thac0 or settings.ac != UP)

    def _look(self, stated: set[str], may_count_down: bool) -> str | None:
        if not self.plain:
            return next(iter(stated)) if len(stated) == 1 else None
        low, high = min(self.plain), max(self.plain)
        if high > WORST_DESCENDING_AC:
            mostly_low = sum(ac < _UNARMOURED for ac in self.plain) * 2 > len(self.plain)
            return DOWN if mostly_low and may_count_down else UP
        if low >= _UNARMOURED and high > _UNARMOURED:
            return UP
        if low <= _VERY_LOW or (low <= _LOW and high <= _UNARMOURED) or stated == {DOWN}:
            return DOWN
        return None


class Armour:
    """Reads the ACs and THAC0s of one list. An order of None is in doubt."""

    def __init__(
        self, listing: Listing, settings: Settings, own: Evidence, other: Evidence | None
    ) -> None:
        self.listing, self.settings = listing, settings
        self.plain_order = settings.party_ac or _plain_order(settings, own, other)
        self.pair_orders = own.pair_orders or (other.pair_orders if other else set())

    def ac(self, record: Record) -> int:
        """Ascending. Raises ValueError, or InputError if a line in the campaign can settle it."""
        text = record.text("ac")
        first, second, order = _typed(text)
        if second is not None:
            self._check_pair(text, first + second)
            order = order or self._pair_order(first)
        else:
            order = order or self.plain_order
            second = self.settings.armour_sum - first
            if order == DOWN and first > WORST_DESCENDING_AC:
                line = self.listing.columns.line(record.columns["ac"], "ascending_ac")
                cure = f"If these count upwards, add this line at the top of campaign.toml: {line}"
                cause = unplaced(f"{first} is too high for a descending AC.")
                raise InputError(cause.with_cure(cure, offer=line))
        if order is None:
            raise self._question(record, first, second)
        return first if order == UP else second

    def bonus(self, thac0: str) -> int:
        first, second = values.pair(thac0)
        if second is None:
            return self.settings.armour_sum - first
        self._check_pair(thac0, first + second)
        return first if thac0.startswith("+") else second

    def _pair_order(self, first: int) -> str | None:
        if len(self.pair_orders) == 1:
            return next(iter(self.pair_orders))
        return DOWN if not self.pair_orders and first <= _UNARMOURED else None

    def _check_pair(self, text: str, total: int) -> None:
        converts = self.plain_order == DOWN or self.settings.ac != UP
        if converts and total != self.settings.armour_sum:
            cause = unplaced(f"{quoted(text)} is for a game where unarmoured is AC {total - 10}.")
            line = f"unarmoured = {total - 10}"
            raise InputError(cause.with_cure(f"Put {line} in the campaign.", offer=line))

    def _question(self, record: Record, first: int, second: int) -> InputError:
        at, line = record.columns["ac"], self.listing.columns.line
        doubt = f"{quoted(record.text('ac'))} and the ACs like it may count up or down."
        up = Answer(f"higher is better, and this is ascending AC {first}", line(at, "ascending_ac"))
        down = Answer(
            f"lower is better, and this is ascending AC {second}", line(at, "descending_ac")
        )
        return InputError(question(self.listing.problem(record, "ac", doubt), up, down))


def _plain_order(settings: Settings, own: Evidence, other: Evidence | None) -> str | None:
    highest = max(own.plain, default=0)
    if settings.ac == DOWN or (own.has_thac0 and own.look != UP):
        return DOWN
    if own.look == UP and (highest > WORST_DESCENDING_AC or settings.ac == UP):
        return UP
    votes = {own.look, other.look if other else None} - {None}
    if settings.ac == UP:
        votes.add(UP)
    elif highest <= _UNARMOURED or not votes:
        votes.add(DOWN)
    return votes.pop() if len(votes) == 1 else None
