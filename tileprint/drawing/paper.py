"""Sizes of paper."""

from dataclasses import dataclass

from tileprint import builtin


@dataclass(frozen=True)
class Paper:
    name: str
    width: float
    height: float

    @property
    def is_slide(self) -> bool:
        """Whether the paper is a slide, which is named by its shape, as in ``16:9``."""
        return ":" in self.name

    def turned(self, landscape: bool) -> "Paper":
        """Return the paper with its long side across if `landscape` is true, and else unchanged."""
        if landscape and self.height > self.width:
            return Paper(self.name, self.height, self.width)
        return self


def named_papers() -> dict[str, Paper]:
    """Return the standard papers, by their names in lower case."""
    return {name.lower(): Paper(name, *size) for name, size in builtin.load("papers").items()}
