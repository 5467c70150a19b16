"""A progress bar, for long work on a terminal only."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tileprint.cli import console
from tileprint.progress import listening

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE = 0.7
"""Seconds before a bar appears. Short work shows none, and does not import rich."""
_REFRESH = 0.1


class _Bar:
    def __init__(self) -> None:
        self._next_update = time.monotonic() + _PATIENCE
        self._progress: Progress | None = None

    def update(self, task: str, done: int, total: int) -> None:
        if done >= total:
            self.hide()
        elif time.monotonic() >= self._next_update:
            self._next_update = time.monotonic() + _REFRESH
            progress = self._progress or self._show()
            progress.update(progress.task_ids[0], description=task, completed=done, total=total)

    def hide(self) -> None:
        if self._progress:
            self._progress.stop()
            self._progress = None

    def _show(self) -> "Progress":
        from rich.console import Console
        from rich.progress import Progress

        self._progress = Progress(
            console=Console(stderr=True), transient=True, redirect_stdout=False
        )
        self._progress.add_task("")
        self._progress.start()
        return self._progress


@contextmanager
def progress_bar() -> Iterator[None]:
    bar = _Bar()
    try:
        with listening(
            bar.update if console.is_terminal(sys.stderr) and not console.quiet else None
        ):
            yield
    finally:
        bar.hide()
