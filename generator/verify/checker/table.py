"""Checks one printed table. Each cell's question comes from the title and its two headings."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from . import figures
from .answers import as_printed
from .phrases import START, Reading, likely, read, read_line, take
from .question import NotGiven, Question
from .terms import AXES, MEASURES, Facts
from .vocabulary import HEADINGS, SELF_EVIDENT, TITLES, UNSAID_HEADINGS

_WRONG_AT_THE_TOP = 1
_UNKNOWN = "words that the rules bear out"


class Printed(NamedTuple):
    """The text of a table. Its first `head` rows and `stub` columns are headings."""

    id: str
    title: str
    aside: str
    rows: tuple[tuple[str, ...], ...]
    head: int
    stub: int
    paragraphs: tuple[str, ...]


class Wrong(NamedTuple):
    cell: str
    printed: str
    right: str


class Verdict(NamedTuple):
    """`terms` are those that the table answers. If it could not be `read` to its end, the
    last thing wrong is a heading."""

    wrong: list[Wrong]
    terms: frozenset[str]
    read: bool = True


Cases = list[Facts] | None  # of a row; None once it has turned out to be for no weapon


class _Grid:
    """Goes through the columns from the left. An axis adds facts to each row, and a measure is
    checked with the facts of its row and its heading."""

    def __init__(
        self, rows: Sequence[Sequence[str]], head: int, q: Question, so_far: Reading
    ) -> None:
        self.q, self.so_far, self.turned = q, so_far.about([{}]), False
        self.heads, self.body = rows[:head], rows[head:]
        self.cases: list[Cases] = [[{"line": line}] for line in range(len(self.body))]
        self.wrong: list[Wrong] = []
        self.over, self.under = self.so_far, set[tuple[str, ...]]()
        self.carried: Facts = {}

    def check(self) -> bool:
        """False if a heading cannot be read."""
        for column in range(len(self.body[0])):
            headings = tuple(head[column] for head in self.heads)
            tried = []
            meanings = self._meanings(headings)
            for term, reading in (
                (one, found) for terms, found in meanings for one in terms.split()
            ):
                with suppress(NotGiven):
                    is_repeated = reading.using(term).terms == reading.terms
                    tried.append((*self._column(column, term, reading), is_repeated))
                    if not tried[-1][0]:
                        break
            if not tried:
                self.wrong.append(Wrong("a heading", " ".join(headings).strip(), _UNKNOWN))
                return False
            wrong, self.so_far, cases, _ = min(tried, key=lambda one: (len(one[0]), one[3]))
            self.wrong += wrong
            if self.so_far.cases[0].get("carries"):
                self.carried = self.so_far.cases[0] | {"carries": False}
            if wrong and cases is not self.cases:
                return False
            self.cases = cases
        return True

    def _values(self, text: str, so_far: Reading) -> Iterator[tuple[str, Reading]]:
        """The heading as a value of the axis along the top."""
        q = self.q.in_case(so_far.cases[0])
        for name in [q.across] if q.has("across") else SELF_EVIDENT:
            try:
                found = take(name, text, q, so_far)
            except NotGiven:
                continue
            if found:
                yield AXES[name].cells, found.giving({"carries": AXES[name].ditto})

    def _above(self, headings: tuple[str, ...]) -> Reading | None:
        """A heading over several columns is read once. It starts again where those below repeat."""
        start = self.so_far.about([self.carried])
        if len(headings) < 2 or not headings[0]:
            return start
        if any(seen[0] == headings[0] for seen in self.under) and headings not in self.under:
            self.under.add(headings)
            return start.about(self.over.cases)
        value = next((one for _, one in self._values(headings[0], start)), None)
        found = value or read_line(headings[0], self.q, start, allows_prose=False)
        if isinstance(found, str):
            return None
        self.over, self.under = found, {headings}
        return found

    def _meanings(self, headings: tuple[str, ...]) -> Iterator[tuple[str, Reading]]:
        """The terms that a column may hold, with what its headings tell."""
        if headings[1:] == ("",):  # the corner of a table whose axis runs along the top
            headings = headings[:1]
        above, text = self._above(headings), headings[-1] if headings else ""
        if above is None:
            return
        values = ((term or self._usual_term(), found) for term, found in self._values(text, above))
        # "Hit" is then more likely an outcome than the chance to hit, and "AC" a box than an axis.
        if self._usual_term() or self.q.has("is_head"):
            yield from values
        for phrase in likely(text).headings:
            if found := read(phrase, text, self.q, above):
                yield HEADINGS[phrase], found
        yield from values
        line = read_line(text, self.q, above, allows_prose=False)
        if not isinstance(line, str):
            yield self._usual_term(), line.about([above.cases[0]])

    def _usual_term(self) -> str:
        return self.q.cells if self.q.has("cells") else ""

    def _place(self, row: int, column: int) -> str:
        names = [cells[0] for cells in self.body[: row + 1] if cells[0]][-1:] or [str(row + 1)]
        names.append(
            " ".join(filter(None, (head[column] for head in self.heads))) or str(column + 1)
        )
        down, across = reversed(names) if self.turned else names
        return f'row "{down}", column "{across}"'

    def _column(
        self, column: int, term: str, reading: Reading
    ) -> tuple[list[Wrong], Reading, list[Cases]]:
        if term in AXES:
            return self._axis(column, term, reading)
        if term not in MEASURES:
            raise NotGiven(term)
        wrong = []
        for row, cases in enumerate(self.cases):
            text = self.body[row][column]
            if not text and row and cases is self.cases[row - 1]:
                continue
            if right := self._right(text, term, cases, reading.cases):
                wrong.append(Wrong(self._place(row, column), text, right))
                if len(wrong) > _WRONG_AT_THE_TOP == row:  # it is some other term
                    return wrong * len(self.body), reading.using(term), self.cases
        return wrong, reading.using(term), self.cases

    def _right(self, text: str, term: str, down: Cases, across: list[Facts]) -> str | None:
        """What the cell should say, if it does not."""
        if down is None:
            return None if text == figures.DASH else figures.DASH
        for row_facts in down:
            for column_facts in across:
                answer = MEASURES[term](self.q.in_cell(row_facts, column_facts))
                if not answer.is_said_by(text):
                    return str(answer) or "nothing"
        return None

    def _axis(
        self, column: int, term: str, reading: Reading
    ) -> tuple[list[Wrong], Reading, list[Cases]]:
        axis, cases = AXES[term], list[Cases]()
        for row, before in enumerate(self.cases):
            text = self.body[row][column]
            if axis.ditto and row and not text:
                cases.append(cases[-1])
            elif before is None or (
                text == figures.DASH and not axis.values(self.q.in_case(before[0]))
            ):
                cases.append(None)
            elif found := take(term, text, self.q.in_case(before[0]), reading.about(before)):
                reading = found
                cases.append(found.cases)
            else:
                return (
                    [Wrong(self._place(row, column), text, _UNKNOWN)] * len(self.body),
                    reading,
                    cases,
                )
        return [], reading.using(term), cases


def _cells(table: Printed, q: Question, so_far: Reading) -> tuple[list[Wrong], Reading, bool]:
    """A table's axis runs down its side, or else along its top."""
    if not table.rows:
        return [], so_far, True
    if (
        not table.head and table.aside
    ):  # the first heading is beside the title, and the rest go unsaid
        headings = (table.aside.split(" · ")[0], *UNSAID_HEADINGS)[: len(table.rows[0])]
        table = table._replace(rows=(headings, *table.rows), head=1)
    upright = _Grid(table.rows, table.head, q, so_far)
    is_read = upright.check()
    if upright.wrong and table.head == 1:
        turned = _Grid([*zip(*table.rows, strict=True)], table.stub, q, so_far)
        turned.turned = True
        if turned.body and turned.check() and (not is_read or not turned.wrong):
            return turned.wrong, turned.so_far, True
        if not is_read and turned.so_far.terms > upright.so_far.terms:
            upright = turned
    return list(dict.fromkeys(upright.wrong)), upright.so_far, is_read


def _under_title(table: Printed, q: Question, title: Reading, typed: frozenset[str]) -> Verdict:
    line = read_line(table.aside, q, title)
    if isinstance(line, str):
        return Verdict([Wrong("beside the title", line, _UNKNOWN)], frozenset(), read=False)
    q = q.in_case(line.cases[0])
    wrong, so_far, is_read = _cells(table, q, line.about([{}]))
    for paragraph in table.paragraphs:
        found = so_far if paragraph in typed else read_line(paragraph, q, so_far.about([{}]))
        if isinstance(found, str):
            wrong.append(Wrong("notes", found, _UNKNOWN))
        else:
            so_far = found
    for (fact, _), (_, left) in so_far.left.items():
        if left and is_read:
            wrong.append(Wrong("", "", f"a row or column for each {fact} ({len(left)} missing)"))
    return Verdict(wrong, so_far.terms, is_read)


def check_table(table: Printed, q: Question, typed: frozenset[str]) -> Verdict:
    """`q` holds what is known from where the table stands. `typed` are the user's own notes."""
    titles = [read(one, table.title, q, START, TITLES[one]) for one in likely(table.title).titles]
    if q.has("own_title") and table.title == as_printed(q.own_title):
        titles.insert(0, START)
    verdict = Verdict([Wrong("title", table.title, _UNKNOWN)], frozenset(), read=False)
    for title in filter(None, titles):
        verdict = _under_title(table, q, title, typed)
        if not verdict.wrong:
            break
    return verdict
