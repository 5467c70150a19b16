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
        """Whether it is named by its shape, as ``16:9``."""
        return ":" in self.name

    def turned(self, landscape: bool) -> "Paper":
        """The paper with its long side across, if asked; else as it is."""
        if landscape and self.height > self.width:
            return Paper(self.name, self.height, self.width)
        return self


def named_papers() -> dict[str, Paper]:
    """The standard papers, by their names in lower case."""
    return {name.lower(): Paper(name, *size) for name, size in builtin.load("papers").items()}
