"""A document as the data that the scripts read. ``templates/html/types.d.ts`` describes it."""

from collections.abc import Mapping, Sequence
from typing import Any
from zlib import crc32

from tileprint.drawing.color import readable
from tileprint.drawing.font import Font
from tileprint.drawing.page import Page
from tileprint.drawing.panel import Panel
from tileprint.drawing.pen import printable
from tileprint.drawing.screen import Fact, Landmark, PupilBoard, Screen, Spot, TrayTile
from tileprint.progress import track
from tileprint.renderers.html.markup import fact_markup, heading_of
from tileprint.renderers.html.pictures import Json, Pictures, as_json, bounds_of, path_of, rounded
from tileprint.renderers.protocol import Document


def content_of(document: Document, screen: Screen) -> Json:
    pages = screen.frames or document.pages
    font = pages[0].font
    tables = _Tables(font, screen)
    return {
        "key": screen.key,
        "formerKeys": screen.former_keys,
        "kept": {"key": f"kept {crc32(as_json(screen.kept).encode())}", "numbers": screen.kept},
        "impossible": printable(screen.impossible),
        "words": dict(screen.words),
        "colors": _readable_colors(screen.colors),
        "font": font.family,
        "plays": screen.plays,
        "pages": list(map(tables.page, track("Drawing", pages, len(pages)))),
        "spots": list(map(tables.spot, screen.spots or ())),
        "landmarks": list(map(tables.landmark, screen.landmarks)),
        "cuts": [(cut.mark, printable(cut.title)) for cut in screen.cuts],
        "puzzles": list(map(tables.puzzle, screen.puzzles)),
        "facts": tables.facts,
        "outlines": tables.outlines,
        "shapes": tables.pictures.shapes,
    }


def copies_on_pages(content: Json) -> list[int]:
    """Return how many outlines and texts each page of the content has."""
    copies = [len(shape["at"]) // 2 for shape in content["shapes"]]
    return [sum(copies[index] for index in page["shapes"]) for page in content["pages"]]


def _readable_colors(colors: Mapping[str, str]) -> dict[str, str]:
    """Return the theme's colors, with those that carry text made to stand out from the page."""
    return {
        name: color if name in ("background", "rule") else readable(color, colors["background"])
        for name, color in colors.items()
    }


class _Tables:
    """Writes what many tiles have in common only once, and names it by its index."""

    def __init__(self, font: Font, screen: Screen):
        self._font, self._has_captions = font, bool(screen.frames)
        self.pictures = Pictures()
        self.facts: list[str] = []
        self.outlines: list[Json] = []
        self._fact_indexes: dict[object, int] = {}
        self._outline_indexes: dict[object, int] = {}
        self._cut_indexes = {n: index for index, cut in enumerate(screen.cuts) for n in cut.numbers}

    def page(self, page: Page) -> Json:
        picture = self.pictures.add(Panel(page.width, page.height, page.shapes), page.font)
        picture |= {"background": page.background, "heading": heading_of(page), "caption": ""}
        if self._has_captions:
            picture["text"] = picture["caption"] = printable(page.description)
        return picture

    def spot(self, spot: Spot) -> Sequence[Any]:
        rings = spot.rings
        if rings not in self._outline_indexes:
            self._outline_indexes[rings] = len(self.outlines)
            self.outlines.append({"path": path_of(rings), "reach": bounds_of(rings[0])})
        outline, facts = self._outline_indexes[rings], list(map(self._fact, spot.facts))
        cut = self._cut_indexes.get(spot.number)
        return spot.number, spot.label, *rounded([spot.at]), outline, facts, cut

    def landmark(self, landmark: Landmark) -> Json:
        return {
            "name": printable(landmark.name),
            "bounds": rounded(landmark.bounds),
            "color": landmark.color,
            "facts": list(map(self._fact, landmark.facts)),
        }

    def puzzle(self, puzzle: PupilBoard) -> Json:
        return puzzle._asdict() | {
            "name": printable(puzzle.name),
            "origin": rounded([puzzle.origin]),
            "turns": list(map(self._turn, puzzle.turns)),
        }

    def _fact(self, fact: Fact) -> int:
        key = fact.words, fact.value, id(fact.picture)
        if key not in self._fact_indexes:
            self._fact_indexes[key] = len(self.facts)
            self.facts.append(fact_markup(fact, self._font))
        return self._fact_indexes[key]

    def _turn(self, turn: TrayTile) -> Json:
        _, _, width, height = bounds_of(turn.polygon.points)
        picture = self.pictures.add(Panel(width, height, [turn.polygon]), self._font)
        return {"name": turn.name, "squares": turn.squares, "most": turn.most, "picture": picture}
