"""`playaid build`: every PDF of a campaign, each verified before any is put in place."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import accumulate, chain, pairwise
from math import ceil
from pathlib import Path
from typing import NamedTuple

from ..campaign.model import Campaign
from ..render.operators import Drawing
from ..render.pdf import CREATOR
from ..tabulate.screen import LARGEST_PARTY, party_is_shown
from ..verifier import documents
from ..verifier.compare import Report, VerificationError
from . import names
from .crew import crew, helpers_for
from .output import Staging
from .press import Press
from .verify import left_over

Progress = Callable[[int, int], None]
_BATCH = 3  # sheets handed to a process at a time
_LONG_BUILD = 30  # characters
_DRAWING = 3  # making a sheet takes about this many times as long as reading it in party.pdf
_OURS = f"/Creator ({CREATOR})".encode()


@dataclass
class Built:
    """`checked` counts the values read back. `notes` are things the user should hear."""

    files: list[Path] = field(default_factory=list)
    removed: list[Path] = field(default_factory=list)
    panels: int = 0
    checked: int = 0
    notes: list[str] = field(default_factory=list)


class Sheet(NamedTuple):
    file: str
    data: bytes
    drawings: list[Drawing]
    report: Report


def _make_sheets(press: Press, batch: list[tuple[int, str]]) -> list[Sheet]:
    made = []
    for number, file in batch:
        one = press.campaign.party[number]
        drawings = press.draw_sheet(one)
        data = press.sheets(file, one.name, [(one.name, drawings)])
        report = documents.check_sheets(file, data, press.campaign, [one])
        made.append(Sheet(file, data, drawings, report))
    return made


def _check_party(press: Press, share: tuple[bytes, slice, slice]) -> Report:
    data, characters, pages = share
    party = press.campaign.party[characters]
    return documents.check_sheets(names.PARTY, data, press.campaign, party, pages)


def _screen_files(press: Press, built: Built, report: Report) -> Iterator[tuple[str, bytes]]:
    campaign = press.campaign
    data, built.panels = press.screen()
    report.add(documents.check_screen(names.SCREEN, data, campaign))
    yield names.SCREEN, data
    if campaign.party and not party_is_shown(campaign) and not campaign.settings.tables:
        cure = 'To have it there, list "party" under tables.'
        built.notes.append(f"A party of more than {LARGEST_PARTY} is left off the screen. {cure}")
    if campaign.settings.pictures:
        data, notes = press.backs(built.panels)
        built.notes += notes
        yield names.BACKS, data


def make_files(
    campaign: Campaign, built: Built, progress: Progress | None = None, processes: int | None = 1
) -> Generator[tuple[str, bytes], None, None]:
    """Each file's name and bytes. Raises at the end if any of them is wrong."""
    press, report, party = Press(campaign), Report(), campaign.party
    built.notes += campaign.notes
    helpers = helpers_for(len(party), processes)
    files = list(enumerate(names.sheet_files(one.name for one in party)))
    tell = progress if progress and len(party) >= _LONG_BUILD else lambda *_: None
    steps = (_DRAWING + 1) * len(party)
    with crew(press, helpers) as share:
        batches = share(
            _make_sheets, (files[at : at + _BATCH] for at in range(0, len(files), _BATCH))
        )
        yield from _screen_files(press, built, report)
        drawn: list[tuple[str, list[Drawing]]] = []
        for one, sheet in zip(party, chain.from_iterable(batches), strict=True):
            report.add(sheet.report)
            drawn.append((one.name, sheet.drawings))
            tell(_DRAWING * len(drawn), steps)
            yield sheet.file, sheet.data
        if party:
            data = press.sheets(names.PARTY, f"{campaign.settings.title}: cheat sheets", drawn)
            cuts = [*range(0, len(party), ceil(len(party) / (helpers or 1))), len(party)]
            first_page = [*accumulate((len(pages) for _, pages in drawn[:-1]), initial=0), None]
            shares = (
                (data, slice(a, b), slice(first_page[a], first_page[b])) for a, b in pairwise(cuts)
            )
            for done, checked in zip(cuts[1:], share(_check_party, shares), strict=True):
                report.add(checked)
                tell(_DRAWING * len(party) + done, steps)
            yield names.PARTY, data
    if campaign.settings.cards:
        data = press.cards()
        report.add(documents.check_cards(names.CARDS, data, campaign))
        yield names.CARDS, data
    if report.mismatches:
        advice = "This is a fault in playaid, not in your files. Nothing was written."
        raise VerificationError(report.mismatches, advice)
    built.checked = report.checked


def build(
    campaign: Campaign, folder: Path, progress: Progress | None, processes: int | None
) -> Built:
    built = Built()
    files = make_files(campaign, built, progress, processes)
    with Staging(folder) as staging, closing(files):
        for name, data in files:
            staging.add(name, data)
        built.files = [folder / name for name in staging.names]
        stale = left_over(folder, staging.names)
        built.notes += staging.keep_copies(lambda _, data: _OURS not in data)
        staging.commit(stale)
    built.removed = [folder / name for name in stale]
    return built
