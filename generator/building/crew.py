"""Shares a build's work among processes. Results come back in order, whoever made them."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from ..errors import PlayaidError
from .press import Press

T = TypeVar("T")
R = TypeVar("R")
Share = Callable[[Callable[[Press, T], R], Iterable[T]], Iterator[R]]

START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_SHEETS_A_HELPER = 20  # fewer do not repay its start
_MOST_HELPERS = 8
_press: Press


def helpers_for(sheets: int, processes: int | None) -> int:
    """A forked helper is ready at once, so one can make a few sheets while the screen is made."""
    if processes or not sheets:
        return processes if sheets and processes and processes > 1 else 0
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    wanted = max(sheets // _SHEETS_A_HELPER, START_METHOD == "fork")
    return min(wanted, cores, _MOST_HELPERS) if cores > 1 else 0


def _begin(press: Press) -> None:
    from multiprocessing import parent_process
    from threading import Thread

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    global _press
    _press = press
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C does
    Thread(target=end_with_parent, daemon=True).start()


def _work(job: Callable[[Press, T], R], task: T) -> R:
    return job(_press, task)


@contextmanager
def crew(press: Press, helpers: int) -> Iterator[Share[Any, Any]]:
    if not helpers:
        yield lambda job, tasks: map(partial(job, press), tasks)
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    cure = "Try again with --processes 1. Earlier files are as they were."
    try:
        pool = ProcessPoolExecutor(helpers, get_context(START_METHOD), _begin, (press,))
    except (OSError, NotImplementedError):
        raise PlayaidError(f"This system cannot share work among processes. {cure}") from None
    try:
        yield lambda job, tasks: pool.map(partial(_work, job), tasks)
    except BrokenExecutor:
        raise PlayaidError(f"A helper process was stopped, perhaps for memory. {cure}") from None
    finally:
        pool.shutdown(cancel_futures=True)
