"""Puts a set of files in place all together, or not at all."""

import errno
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Self

from ..errors import InputError, Problem

_PREFIX = ".playaid-"
_ABANDONED_AFTER = 24 * 3600  # seconds; a younger folder may belong to a build still running


def explained(error: OSError, path: Path) -> InputError:
    cure = "Check that this place can be written to, or choose another with -o."
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        cure = "The disk is full: free some space and try again."
    elif isinstance(error, PermissionError) or error.errno == errno.EBUSY:
        cure = (
            "If it is open in a viewer, close it and try again; or choose another folder with -o."
        )
    cause = f"cannot be written ({error.strerror})."
    return InputError(Problem(str(path), "", f"{cause} {cure} Earlier files are as they were."))


class Staging:
    """Files wait in a hidden folder inside `folder`. Each then arrives by one rename, so a kill
    at any moment leaves every file whole."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.names: list[str] = []

    def __enter__(self) -> Self:
        try:
            self.created = [p for p in (self.folder, *self.folder.parents) if not p.exists()]
            self.folder.mkdir(parents=True, exist_ok=True)
            for left in self.folder.glob(f"{_PREFIX}*"):
                if left.stat().st_mtime < time.time() - _ABANDONED_AFTER:
                    shutil.rmtree(left, ignore_errors=True)
            self.hidden = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=self.folder))
        except OSError as error:
            raise explained(error, self.folder) from None
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self.hidden, ignore_errors=True)
        for folder in self.created:
            with suppress(OSError):
                folder.rmdir()  # only if a failed build left it empty

    def add(self, name: str, data: bytes) -> None:
        try:
            os.fsencode(name)
            (self.hidden / f"{len(self.names)}.new").write_bytes(data)
        except UnicodeEncodeError:
            cause = "has letters that this system's file names cannot hold. Set PYTHONUTF8=1."
            raise InputError(Problem(str(self.folder / name), "", cause)) from None
        except OSError as error:
            raise explained(error, self.folder / name) from None
        self.names.append(name)

    def keep_copies(self, foreign: Callable[[str, bytes], bool]) -> list[str]:
        """Of other people's files that are about to be replaced. Returns notes that say so."""
        notes = []
        for name in list(self.names):
            path, (stem, suffix) = self.folder / name, os.path.splitext(name)
            try:
                if path.is_file() and foreign(name, data := path.read_bytes()):
                    copies = (f"{stem} (kept {number}){suffix}" for number in count(1))
                    copy = next(c for c in copies if not (self.folder / c).exists())
                    self.add(copy, data)
                    notes.append(
                        f"{path} is not as playaid made it. It is kept as {self.folder / copy}."
                    )
            except OSError as error:
                raise explained(error, path) from None
        return notes

    def commit(self, remove: Iterable[str] = ()) -> None:
        """Removals come first: on some systems the old "bob.pdf" is the new "Bob.pdf"."""
        undo: list[tuple[Path, Path | None]] = []
        target = self.folder
        try:
            for number, name in enumerate(remove):
                target, kept = self.folder / name, self.hidden / f"{number}.gone"
                undo.append((target, kept))
                os.replace(target, kept)
            for number, name in enumerate(self.names):
                target, kept = self.folder / name, self.hidden / f"{number}.old"
                target.parent.mkdir(parents=True, exist_ok=True)
                undo.append((target, Path(shutil.copy2(target, kept)) if target.exists() else None))
                os.replace(self.hidden / f"{number}.new", target)
        except BaseException as error:
            for path, earlier in reversed(undo):
                with suppress(OSError):
                    os.replace(earlier, path) if earlier else path.unlink()
            if isinstance(error, OSError):
                raise explained(error, target) from None
            raise
