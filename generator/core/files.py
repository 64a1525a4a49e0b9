"""Reading users' files: within a size limit, in whatever encoding they were saved."""

import os
import re
import tomllib
import unicodedata
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from . import limits
from .errors import InputError, Problem, nearest, quoted

# Left to choose among all encodings, detectors garble short files.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1250", "cp1251", "cp1252"]
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u034f\u200b\u200e\u200f\u2060\ufeff"))
_AS_PRINTED = _INVISIBLE | _LIGATURES
_DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒―﹣－", "-") | {"＋": "+"})
_KEY_PART = r"""(?:(?<![\w-])[\w-]++|(?<!\\)"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(rf"(?:{_KEY_PART}[^\S\n]*+\.[^\S\n]*+){{{5 * limits.KEY_DEPTH}}}")


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.is_file():
            with path.open("rb") as file:
                data = file.read(limit + 1)
            if len(data) <= limit:
                return data
            cause = f"is larger than the limit of {limit // 1000:,} kB. Is it the right file?"
        elif path.exists():
            cause = "is not a file. Give the name of a file."
        else:
            others = sorted(p.name for p in path.parent.glob(f"*{path.suffix}"))[:20]
            cure = nearest(path.name, others) if others else "Check its name and folder."
            cause = f"there is no such file. {cure}"
    except (OSError, ValueError) as error:
        cause = f"cannot be read ({getattr(error, 'strerror', error)}). Check the name and file."
    raise InputError(Problem(str(path), "", cause))


def confined(typed: str, folder: Path, within: Path) -> Path:
    """A path from `folder` that stays inside `within`, both as it is typed and through links."""
    path = Path(os.path.normpath(folder / typed.replace("\\", "/")))
    steps = os.path.normpath(Path(os.path.relpath(folder, within), typed.replace("\\", "/")))
    with suppress(OSError, RuntimeError, ValueError):
        strays = Path(steps).anchor or Path(steps).parts[:1] == ("..",)
        if not strays and path.resolve().is_relative_to(within.resolve()):
            return path
    cure = "Copy it in, and name it from here, without a drive or a leading /."
    raise InputError(f"{quoted(typed)} is outside this folder. {cure}")


def decode(data: bytes, file: str) -> str:
    return text_and_encoding(data, file)[0]


def text_and_encoding(data: bytes, file: str) -> tuple[str, str]:
    import chardet

    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)
    encoding = found["encoding"] or "utf-8"
    try:
        return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n"), encoding
    except UnicodeDecodeError:
        cause = "is not a text file. Save it as plain text (UTF-8)."
        raise InputError(Problem(file, "", cause)) from None


def read_text(path: Path) -> str:
    return decode(read_bytes(path, limits.TEXT_FILE_BYTES), str(path))


def parse_toml(text: str, file: str) -> dict[str, Any]:
    too_deep = f"has keys nested deeper than the limit of {limits.KEY_DEPTH}. Flatten them."
    if found := _DEEP_KEY.search(text):  # the parser would need gigabytes for a very long one
        line = text.count("\n", 0, found.start()) + 1
        raise InputError(Problem(file, f"line {line}", too_deep))
    try:
        data = tomllib.loads(text.replace("\u00a0", " "))  # as pasted from a web page
    except (ValueError, RecursionError) as error:
        cause = str(error) if isinstance(error, ValueError) else "brackets nest too deeply"
        cure = (
            'Write each key once, as key = "value", with straight quotes around words and '
            "ranges, and / rather than \\ in paths."
        )
        raise InputError(Problem(file, "", f"is not valid TOML: {cause}. {cure}")) from None
    if _nests_past(data, limits.KEY_DEPTH):
        raise InputError(Problem(file, "", too_deep))
    return data


def _nests_past(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_nests_past(one, depth - 1) for one in inside)


def tidy(text: str) -> str:
    """Words as they will print: accents composed, invisible marks gone, spaces single, and the
    ligatures of text copied from a PDF taken apart."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_AS_PRINTED))
    return " ".join(text.split())


@lru_cache(maxsize=4096)  # each cell of a list is looked at many times
def plain_signs(text: str) -> str:
    """Word processors turn a minus into any of several dashes."""
    text = tidy(text)
    return text if text.isascii() else text.translate(_DASHES)
