"""`playaid verify`: the PDFs on disk against the rules and the party as they are now."""

import unicodedata
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ..campaign.load import load_campaign
from ..campaign.model import Campaign
from ..errors import InputError
from ..verifier import documents
from ..verifier.compare import Mismatch, Report, VerificationError
from ..verifier.read import Unreadable, about
from . import names


def _about(path: Path) -> dict[str, Any]:
    with suppress(OSError, Unreadable):
        if path.is_file():
            return about(path.read_bytes())
    return {}


def left_over(folder: Path, current: Collection[str]) -> list[str]:
    """Files of an earlier build that this one does not make. Each PDF records the name that it
    was written under, so a user's own files and renamed copies are never among them."""
    found = [names.PARTY, names.CARDS, names.BACKS]
    found += sorted(f"{names.SHEETS}/{path.name}" for path in (folder / names.SHEETS).glob("*.pdf"))
    others = {unicodedata.normalize("NFC", name): name for name in found}
    for name in current:
        others.pop(name, None)
    return [name for own, name in others.items() if _about(folder / name).get("file") == own]


def _as_built(path: Path, flags: object) -> Campaign:
    """The campaign with the flags that made the files, if those still apply to it."""
    with suppress(InputError):
        if isinstance(flags, dict) and flags and flags.keys() <= {"tables", "cards"}:
            return load_campaign(path, flags)
    return load_campaign(path)


def verify(path: Path, folder: Path) -> Report:
    """Raises VerificationError unless all is right."""
    made = _about(folder / names.SCREEN) or _about(folder / names.PARTY)
    campaign = _as_built(path, made.get("flags"))
    checks: dict[str, Callable[..., Report]] = {names.SCREEN: documents.check_screen}
    files = names.sheet_files(one.name for one in campaign.party)
    for one, file in zip(campaign.party, files, strict=True):
        checks[file] = partial(documents.check_sheets, party=[one])
    if campaign.party:
        checks[names.PARTY] = partial(documents.check_sheets, party=campaign.party)
    if campaign.settings.cards:
        checks[names.CARDS] = documents.check_cards
    if campaign.settings.pictures or made.get("backs"):
        checks[names.BACKS] = lambda file, *_: (
            Report() if _about(Path(file)) else documents.unreadable(file)
        )
    report = Report()
    for name, check in checks.items():
        file = str(folder / name)
        try:
            report.add(check(file, (folder / name).read_bytes(), campaign))
        except OSError as error:
            report.add(documents.missing(file, error))
    for name in left_over(folder, checks):
        stale = "a file of an earlier build"
        report.mismatches.append(Mismatch(str(folder / name), 0, "", "", stale, "without it"))
    if report.mismatches:
        raise VerificationError(report.mismatches, 'Run "playaid build" to make them again.')
    return report
