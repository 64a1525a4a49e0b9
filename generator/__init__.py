"""GM screens and cheat sheets, computed from house rules and checked in print. See docs/api.md."""

from importlib import import_module

TYPE_CHECKING = False  # importing `typing` would slow every command's start
if TYPE_CHECKING:
    from .api import build, compare, odds, publish, tables, verify
    from .errors import InputError, PlayaidError
    from .verifier.compare import VerificationError

__all__ = [
    "InputError",
    "PlayaidError",
    "VerificationError",
    "build",
    "compare",
    "odds",
    "publish",
    "tables",
    "verify",
]
_HOMES = {
    "InputError": ".errors",
    "PlayaidError": ".errors",
    "VerificationError": ".verifier.compare",
}


def __getattr__(name: str) -> object:
    """Imports late, so that `playaid --help` is quick."""
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module(_HOMES.get(name, ".api"), __name__), name)
