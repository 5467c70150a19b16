"""Panels: parts of a page, each drawn from its own top left and then put in place."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from tileprint.drawing.shapes import Shape, line


@dataclass(frozen=True)
class Deferred:
    """Shapes that are made only when iterated, so a page's size is known before its cost."""

    make: Callable[[], Iterable[Shape]]

    def __iter__(self) -> Iterator[Shape]:
        return iter(self.make())


@dataclass(frozen=True)
class Panel:
    """Shapes that stay inside a width and a height."""

    width: float
    height: float
    shapes: Iterable[Shape] = ()

    def at(self, x: float, y: float, scale: float = 1.0) -> Iterable[Shape]:
        """Return the shapes, with the panel's top left at `x`, `y`."""
        if (x, y, scale) == (0, 0, 1):
            return self.shapes
        return Deferred(lambda: (shape.moved(x, y, scale) for shape in self.shapes))

    def padded(self, margin: float) -> "Panel":
        return Panel(self.width + 2 * margin, self.height + 2 * margin, self.at(margin, margin))

    def centered(self, width: float, height: float) -> "Panel":
        """Return a panel of the given size, with this panel in its middle."""
        return Panel(width, height, self.at((width - self.width) / 2, (height - self.height) / 2))


def layered(*layers: Iterable[Shape]) -> Iterable[Shape]:
    """Join groups of shapes into one. The first group is at the back."""
    return Deferred(lambda: (shape for layer in layers for shape in layer))


def stacked(panels: Iterable[Panel], gap: float = 0.0) -> Panel:
    """Return the panels one under another, flush left. Empty panels take no room."""
    layers = []
    width = y = 0.0
    for panel in panels:
        if panel.height:
            layers.append(panel.at(0, y))
            width, y = max(width, panel.width), y + panel.height + gap
    return Panel(width, max(0, y - gap), layered(*layers))


def side_by_side(panels: Sequence[Panel], gap: float = 0.0, align: float = 0.0) -> Panel:
    """Return the panels in a row. `align` runs from 0, for level tops, to 1, for level bottoms."""
    height = max((panel.height for panel in panels), default=0)
    layers = []
    x = 0.0
    for panel in panels:
        if panel.width:
            layers.append(panel.at(x, (height - panel.height) * align))
            x += panel.width + gap
    return Panel(max(0, x - gap), height, layered(*layers))


def divided(panels: Sequence[Panel], color: str, line_width: float) -> Panel:
    """Return the panels in a row, with an upright line between each two."""
    row = side_by_side(panels)
    edges = accumulate(panel.width for panel in panels[:-1])
    lines = [line((x, 0), (x, row.height), color, line_width) for x in edges]
    return Panel(row.width, row.height, layered(row.shapes, lines))


def split_into_rows(widths: Sequence[float], room: float, gap: float = 0.0) -> list[slice]:
    """Return a slice of the items for each row, filling rows as words fill a paragraph."""
    starts: list[int] = []
    x = 0.0
    for index, width in enumerate(widths):
        if not starts or x + width > room:
            starts.append(index)
            x = 0
        x += width + gap
    return [slice(*ends) for ends in zip(starts, [*starts[1:], None], strict=False)]


def flowed(panels: Sequence[Panel], room: float, gap: float, row_gap: float) -> Panel:
    """Return the panels in as many rows of width `room` as they need."""
    rows = split_into_rows([panel.width for panel in panels], room, gap)
    return stacked([side_by_side(panels[row], gap, align=0.5) for row in rows], row_gap)
