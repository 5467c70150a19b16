"""The result of checking one answer."""

from dataclasses import dataclass

from tileprint.model.checker import Problem


@dataclass(frozen=True)
class Review:
    """What `verify` found."""

    problems: tuple[Problem, ...]
    """Each has a stable ``code``, a ``message`` and its ``cells``."""
    remarks: tuple[str, ...] = ()
    """What is no fault, but worth a look: lines left out, and labels that raise a doubt."""

    @property
    def valid(self) -> bool:
        return not self.problems
