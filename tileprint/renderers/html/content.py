"""A document as the data that the scripts read. ``templates/html/types.d.ts`` describes it."""

from collections.abc import Sequence
from typing import Any

from tileprint.drawing.font import Font
from tileprint.drawing.page import Page
from tileprint.drawing.panel import Panel
from tileprint.drawing.pen import printable
from tileprint.drawing.screen import Line, Puzzle, Screen, Spot, Turn
from tileprint.progress import track
from tileprint.renderers.html.pictures import Json, Pictures, bounds_of, path_of, rounded
from tileprint.renderers.protocol import Document

_EDGE = 0.25
"""Room for the half of a line that lies outside a small picture."""


def content_of(document: Document, screen: Screen) -> Json:
    font = document.pages[0].font
    tables = _Tables(font)
    return {
        "key": screen.key,
        "words": dict(screen.words),
        "colors": dict(screen.colors),
        "font": font.family,
        "plays": screen.plays,
        "pages": list(map(tables.page, track("Drawing", document.pages, len(document.pages)))),
        "sections": [
            {"heading": heading, "lines": list(map(tables.line, lines))}
            for heading, lines in screen.sections
            if lines
        ],
        "spots": list(map(tables.spot, screen.spots or ())),
        "puzzles": list(map(tables.puzzle, screen.puzzles)),
        "lines": tables.lines,
        "outlines": tables.outlines,
        "shapes": tables.pictures.shapes,
    }


class _Tables:
    """What many tiles have in common is written once, and named by its index."""

    def __init__(self, font: Font):
        self._font = font
        self.pictures = Pictures()
        self.lines: list[Json] = []
        self.outlines: list[Json] = []
        self._line_indexes: dict[object, int] = {}
        self._outline_indexes: dict[object, int] = {}

    def page(self, page: Page) -> Json:
        picture = self.pictures.add(Panel(page.width, page.height, page.shapes), page.font)
        heading = ", ".join(printable(title) for _, title in page.bookmarks)
        return picture | {"background": page.background, "heading": heading}

    def line(self, line: Line) -> int:
        words, value, panel = line
        key = words, value, id(panel)
        if key not in self._line_indexes:
            self._line_indexes[key] = len(self.lines)
            picture = panel and self.pictures.add(panel.padded(_EDGE), self._font)
            self.lines.append({"words": printable(words), "value": value, "picture": picture})
        return self._line_indexes[key]

    def spot(self, spot: Spot) -> Sequence[Any]:
        rings = spot.rings
        if rings not in self._outline_indexes:
            self._outline_indexes[rings] = len(self.outlines)
            self.outlines.append({"path": path_of(rings), "reach": bounds_of(rings[0])})
        outline, facts = self._outline_indexes[rings], list(map(self.line, spot.facts))
        cut = spot.cut and self.line(spot.cut)
        return spot.number, spot.label, *rounded([spot.at]), outline, facts, cut

    def puzzle(self, puzzle: Puzzle) -> Json:
        return puzzle._asdict() | {
            "name": printable(puzzle.name),
            "origin": rounded([puzzle.origin]),
            "turns": list(map(self._turn, puzzle.turns)),
        }

    def _turn(self, turn: Turn) -> Json:
        _, _, width, height = bounds_of(turn.polygon.points)
        picture = self.pictures.add(Panel(width, height, [turn.polygon]), self._font)
        return {"name": turn.name, "squares": turn.squares, "most": turn.most, "picture": picture}
