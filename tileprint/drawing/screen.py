"""What a screen adds to a document's pages: words for its controls, and things to touch.

Lengths are a page's millimeters. Every word is final, but for the {names} in `Screen.words`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tileprint import builtin
from tileprint.drawing.panel import Panel
from tileprint.drawing.shapes import Point, Polygon


class Line(NamedTuple):
    """A row of a table, or with no `value` a sentence."""

    words: str
    value: str = ""
    picture: Panel | None = None


class Section(NamedTuple):
    heading: str
    lines: Sequence[Line]


class Spot(NamedTuple):
    """A tile of the first page, to look up and to tick off."""

    number: int
    label: str
    at: Point
    """The point that its `facts` locate."""
    rings: tuple[tuple[Point, ...], ...]
    """Its outline and then any holes, measured from `at`."""
    facts: Sequence[Line]
    cut: Line | None = None
    """The drawing to cut it by, under its name."""


class Turn(NamedTuple):
    """One way that a tile may lie."""

    name: str
    squares: Sequence[tuple[int, int]]
    """Rows and columns from the top left of its box. It is held by the first."""
    polygon: Polygon
    most: int | None = None
    """How many there are, unless there are plenty."""


class Puzzle(NamedTuple):
    """A pupil's board, which the page of the same index shows."""

    code: str
    name: str
    task: str
    origin: Point
    """The top left corner of square 0,0."""
    pitch: float
    grid: Sequence[Sequence[str]]
    """As it would be typed: ``.`` where a tile is wanted, and the hints numbered from 1."""
    turns: Sequence[Turn]


@dataclass(frozen=True)
class Screen:
    colors: Mapping[str, str] = field(default_factory=lambda: builtin.load("light")["page"])
    """The theme's ``[page]`` table."""
    words: Mapping[str, str] = field(default_factory=lambda: builtin.load("wording")["screen"])
    """The wording's ``[screen]`` table."""
    key: str = ""
    """To keep a reader's progress under. Other tiles or another title give another key."""
    remark: str = ""
    """To keep in sight."""
    sections: Sequence[Section] = ()
    """The legend and the like, to show on demand."""
    spots: Sequence[Spot] | None = None
    """A plan's, in the order of their numbers."""
    puzzles: Sequence[Puzzle] = ()
    plays: bool = False
    """Whether the pages are the frames of an animation."""
