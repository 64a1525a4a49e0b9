"""Finds a good way to pack blocks into columns: a beam search."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from operator import attrgetter
from typing import NamedTuple

from .block import Block, Fit
from .style import SLACK

# The search keeps this many half-made arrangements, and tries this many blocks next in each.
_KEPT, _TRIED = 40, 3
# Its costs are points of one column's height. An empty point between two tables costs 1.
_TAKEN = 0.6  # for each point that a block covers
_AWKWARD = 1.5  # for each point of wrapped lines, and the like
_OUT_OF_TURN = 14.0  # for each earlier block that is passed over
_NOT_HIGHEST = 0.1  # for each point that a block stands below the highest free place
_RAGGED = 0.6  # for each point that a column ends above the longest


class Shape(NamedTuple):
    """A block over `breadth` columns. `height` includes the gap below it."""

    breadth: int
    fit: Fit
    height: float

    @property
    def cost(self) -> float:
        return (_TAKEN * self.height + _AWKWARD * self.fit.awkward) * self.breadth


class Spot(NamedTuple):
    """`number` is the block's place in reading order."""

    number: int
    block: Block
    column: int
    shape: Shape


class Attempt(NamedTuple):
    """`tops` is where the next block may start in each column."""

    cost: float
    tops: tuple[float, ...]
    waiting: tuple[int, ...]
    spots: tuple[Spot, ...]


class Search:
    """Drops one block after another into the columns, and follows the least wasteful ways."""

    def __init__(
        self, blocks: Sequence[Block], shapes: Sequence[list[Shape]], columns: int, foot: float
    ) -> None:
        self.blocks, self.shapes, self.columns, self.foot = blocks, shapes, columns, foot + SLACK
        self.cheapest = [min((s.cost for s in one), default=0) for one in shapes]
        self.area = [min((s.height * s.breadth for s in one), default=0) for one in shapes]

    def best(self, top: float) -> Attempt | None:
        if not all(self.shapes):
            return None
        everything = tuple(range(len(self.blocks)))
        attempts = [Attempt(sum(self.cheapest), (top,) * self.columns, everything, ())]
        for _ in self.blocks:
            following: dict[object, Attempt] = {}
            for attempt in attempts:
                for new in self._next(attempt):
                    key = new.tops, new.waiting
                    if key not in following or new.cost < following[key].cost:
                        following[key] = new
            attempts = nsmallest(_KEPT, following.values(), key=attrgetter("cost"))
        finished = (
            one._replace(cost=one.cost + _RAGGED * (max(one.tops) * self.columns - sum(one.tops)))
            for one in attempts
        )
        return min(finished, key=attrgetter("cost"), default=None)

    def _next(self, attempt: Attempt) -> Iterator[Attempt]:
        cost, tops, waiting, spots = attempt
        spare = self.foot * self.columns - sum(tops) - sum([self.area[n] for n in waiting])
        highest = min(tops)
        for passed, number in enumerate(waiting):
            shapes = self.shapes[number]
            if passed >= _TRIED and shapes[0].breadth == 1:
                continue
            if passed and self.blocks[number].continued:
                continue  # the parts of a table stay in order
            others = waiting[:passed] + waiting[passed + 1 :]
            for shape in shapes:
                breadth, height = shape.breadth, shape.height
                extra = shape.cost - self.cheapest[number]
                widest_hole = spare + self.area[number] - height * breadth
                for column in range(self.columns - breadth + 1):
                    under = tops[column : column + breadth]
                    y = max(under)
                    end, hole = y + height, y * breadth - sum(under)
                    if end > self.foot or hole > widest_hole:
                        continue
                    if breadth == 1 and column and tops[column - 1] == y:
                        continue  # level columns fill from the left
                    more = hole + extra + column
                    more += _OUT_OF_TURN * passed + _NOT_HIGHEST * (y - highest)
                    after = tops[:column] + (end,) * breadth + tops[column + breadth :]
                    spot = Spot(number, self.blocks[number], column, shape)
                    yield Attempt(cost + more, after, others, (*spots, spot))
