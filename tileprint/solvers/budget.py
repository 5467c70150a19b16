"""Budgets count work, not seconds, so a yard gets the same answer on every machine.

Each search charges in steps, weighed so that a step is about a microsecond of a laptop's time.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass
class Budget:
    """The steps that a search may still take. A budget is truthy while it has steps left."""

    steps: float
    spent: float = 0

    def spend(self, steps: float) -> None:
        self.steps -= steps
        self.spent += steps

    def earn(self, steps: float) -> None:
        self.steps += steps

    @contextmanager
    def part(self, steps: float) -> Iterator["Budget"]:
        """Return a smaller budget for one attempt, whose spending counts against this one."""
        part = Budget(steps)
        yield part
        self.spend(steps - part.steps)

    def __bool__(self) -> bool:
        return self.steps > 0
