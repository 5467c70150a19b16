"""A progress bar, for long work on a terminal only."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING

from tileprint.cli import console
from tileprint.progress import listening

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE = 0.7
"""Seconds before a bar appears. Short work shows none, and does not import rich."""
_REFRESH = 0.1
_UNCOUNTED = "Working", 0, None
"""The bar's state while a library is busy and reports no progress. The bar then only pulses."""


class _Bar:
    def __init__(self, may_pulse: bool) -> None:
        self._idle = _UNCOUNTED if may_pulse else None
        self._state: tuple[str, int, int | None] | None = self._idle
        self._next_update = time.monotonic() + _PATIENCE
        self._progress: Progress | None = None
        self._lock = Lock()

    def update(self, task: str, done: int, total: int) -> None:
        self._state = (task, done, total) if done < total else self._idle
        if time.monotonic() >= self._next_update:
            self.refresh()

    def refresh(self) -> None:
        with self._lock:
            if (state := self._state) and time.monotonic() >= self._next_update:
                self._next_update = time.monotonic() + _REFRESH
                progress = self._progress or self._show()
                for task in progress.task_ids:
                    progress.remove_task(task)
                progress.add_task(state[0], completed=state[1], total=state[2])

    def hide(self) -> None:
        """Clear the bar to make way for output. The bar comes back if the work goes on."""
        with self._lock:
            self._next_update = time.monotonic() + _PATIENCE
            if self._progress:
                self._progress.stop()
                self._progress = None

    def _show(self) -> "Progress":
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn

        columns = "{task.description}", BarColumn(), TaskProgressColumn()
        self._progress = Progress(
            *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
        )
        self._progress.start()
        return self._progress


@contextmanager
def progress_bar(may_pulse: bool) -> Iterator[None]:
    """Show a progress bar on a terminal while the block runs.

    Unless `may_pulse`, the bar shows only for counted work, since a pause may be the user typing.
    """
    if console.quiet or not console.is_terminal(sys.stderr):
        yield
        return
    bar, ended = _Bar(may_pulse), Event()

    def keep_up() -> None:
        while not ended.wait(_REFRESH):
            bar.refresh()

    thread = Thread(target=keep_up, daemon=True)
    thread.start()
    console.before_result.append(bar.hide)
    try:
        with listening(bar.update):
            yield
    finally:
        ended.set()
        thread.join()
        console.before_result.remove(bar.hide)
        bar.hide()
