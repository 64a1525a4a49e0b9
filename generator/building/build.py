"""`playaid build`: every PDF of a campaign, each verified before any is put in place."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..campaign.model import Campaign
from ..render.pdf import CREATOR
from ..tabulate.screen import LARGEST_PARTY, party_is_shown
from ..verifier import documents
from ..verifier.compare import Report, VerificationError
from . import names
from .output import Staging
from .press import Press
from .verify import left_over

Progress = Callable[[int, int], None]
_OURS = f"/Creator ({CREATOR})".encode()


@dataclass
class Built:
    """`checked` counts the values read back. `notes` are things the user should hear."""

    files: list[Path] = field(default_factory=list)
    removed: list[Path] = field(default_factory=list)
    panels: int = 0
    checked: int = 0
    notes: list[str] = field(default_factory=list)


def make_files(
    campaign: Campaign, built: Built, progress: Progress | None = None
) -> Iterator[tuple[str, bytes]]:
    """Each file's name and bytes. Raises at the end if any of them is wrong."""
    press, report, title = Press(campaign), Report(), campaign.settings.title
    built.notes += campaign.notes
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
    drawn = []
    files = names.sheet_files(one.name for one in campaign.party)
    for one, file in zip(campaign.party, files, strict=True):
        drawn.append((one.name, press.draw_sheet(one)))
        data = press.sheets(file, one.name, drawn[-1:])
        report.add(documents.check_sheets(file, data, campaign, [one]))
        yield file, data
    if campaign.party:
        data = press.sheets(names.PARTY, f"{title}: cheat sheets", drawn)
        report.add(documents.check_sheets(names.PARTY, data, campaign, campaign.party))
        yield names.PARTY, data
    if campaign.settings.cards:
        data = press.cards()
        report.add(documents.check_cards(names.CARDS, data, campaign))
        yield names.CARDS, data
    if report.mismatches:
        advice = "This is a fault in playaid, not in your files. Nothing was written."
        raise VerificationError(report.mismatches, advice)
    built.checked = report.checked


def build(campaign: Campaign, folder: Path, progress: Progress | None = None) -> Built:
    built = Built()
    with Staging(folder) as staging:
        for name, data in make_files(campaign, built, progress):
            staging.add(name, data)
        built.files = [folder / name for name in staging.names]
        stale = left_over(folder, staging.names)
        built.notes += staging.keep_copies(lambda _, data: _OURS not in data)
        staging.commit(stale)
    built.removed = [folder / name for name in stale]
    return built
