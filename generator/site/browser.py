"""Where the browser's Python starts. Nothing else imports this."""

import gc
from collections.abc import Callable


def start() -> Callable[[str, str], tuple[int, str, bytes]]:
    gc.set_threshold(100_000)  # as on the command line
    from .app import Caller

    return Caller()
