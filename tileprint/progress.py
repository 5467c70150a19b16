"""Long loops report their progress here. Nothing happens unless a caller listens."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Listener = Callable[[str, int, int], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener | None) -> Iterator[None]:
    """Send ``(task, done, total)`` reports to `listener` inside the block."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(task: str, done: int, total: int) -> None:
    """Say that `done` of `total` parts of `task` are finished."""
    if listener := _listener.get():
        listener(task, done, total)


def track(task: str, items: Iterable[T], total: int) -> Iterator[T]:
    """Yield `items`, and report after each."""
    for done, item in enumerate(items, 1):
        yield item
        report(task, done, total)
