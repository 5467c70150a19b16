"""One piece inside its tile, with all that it takes to mark it out."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from tileprint.drawing.color import mixed, readable
from tileprint.drawing.panel import Deferred, Panel, stacked
from tileprint.drawing.shapes import Point, Polygon, Shape, line
from tileprint.model.sites.contour import Contour, Side
from tileprint.model.sites.finished import FinishedPiece, tape_step
from tileprint.model.sizes import Sizes
from tileprint.sheets.parts.scales import standard_scales
from tileprint.sheets.picture.look import FINE, HEAVY, MEDIUM, Look
from tileprint.sheets.sites.cuts.chains import MARGIN, DrawnChain
from tileprint.sheets.sites.cuts.curves import as_marked, caption, captioned, center_of
from tileprint.sheets.sites.cuts.letters import letter, letters
from tileprint.sheets.sites.cuts.marking import chains_for, corners_of, is_sawn
from tileprint.units import NO_BREAK

_EASY_TILE = 38.0
"""Millimeters of paper across a tile that is shown on its own."""
_MOST_CORNERS = 40
"""No chains have room for more, so they are not tried."""
_DASH = (1.0, 0.7)
_CROSS = 0.9
_OFFCUT_TINT = 0.06


def handy_scale(sizes: Sizes) -> Fraction:
    """Return the standard scale for a piece that is shown on its own."""
    return scales_for(sizes, _EASY_TILE)[0]


def scales_for(sizes: Sizes, least: float) -> list[Fraction]:
    """The standard scales at which a tile is `least` across or more, smallest picture first."""
    scales = standard_scales(sizes)
    return [s for s in reversed(scales) if (2 * sizes.cell - sizes.joint) / s >= least] or scales[
        :1
    ]


@dataclass(frozen=True)
class PieceDrawing:
    look: Look
    sizes: Sizes
    piece: FinishedPiece
    scale: Fraction

    def picture(self) -> Panel:
        width, height = self._on_paper(self.piece.tile.size)
        return Panel(width, height, Deferred(self._shapes)).padded(MARGIN)

    def with_notes(self) -> Panel:
        """Return the picture with its notes under it."""
        picture = self.picture()
        return stacked([picture, *self.notes(picture.width)])

    def sentences(self) -> list[str]:
        """Return what the picture cannot say. The warning of a small piece comes first."""
        if not self.piece.is_small:
            return list(self._remarks())
        percent = math.floor(100 * self.piece.share)
        return [self.look.say("cuts.small", percent=percent), *self._remarks()]

    def notes(self, width: float) -> list[Panel]:
        """Return the `sentences`, wrapped to `width`, with a panel for each line."""
        look = self.look
        notes = [(look.small_pen, words) for words in self.sentences()]
        if self.piece.is_small:
            alarm = readable(look.theme.statue_fill, look.theme.background)
            notes[0] = look.section_pen.colored(alarm), notes[0][1]
        return [pen.paragraph(text) for pen, words in notes for text in pen.wrap(words, width)]

    @cached_property
    def _marked(self) -> FinishedPiece:
        return as_marked(self.piece)

    @cached_property
    def _captioned(self) -> list[Side | Contour]:
        return captioned(self._marked)

    @cached_property
    def _chains(self) -> list[DrawnChain]:
        """None, if the piece has too many corners for them. A note lists the corners then."""
        piece, sizes = self._marked, self.sizes
        if len(list(corners_of(piece))) > _MOST_CORNERS:
            return []
        chains = [
            DrawnChain(self.look, sizes, chain, piece.tile.size, float(self.scale))
            for chain in chains_for(piece, tape_step(sizes.imperial))
        ]
        return chains if all(chain.fits for chain in chains) else []

    def _remarks(self) -> Iterator[str]:
        say, tape, piece = self.look.say, self.sizes.on_tile, self.piece
        height = piece.tile.size[1]
        if piece.is_fragile and not piece.is_small:
            yield say("cuts.fragile")
        sides = (side for part in piece.parts for side in part.sides)
        if not (piece.holes or any(is_sawn(side, piece.tile) for side in sides)):
            yield say("cuts.uncut")
        for contour in () if self._chains else (*self._marked.parts, *piece.holes):
            points = [contour.center] if contour.is_circle else contour.corners
            pairs = (f"({tape(max(0, x))},{NO_BREAK}{tape(max(0, height - y))})" for x, y in points)
            key = "cuts.hole-points" if contour in piece.holes else "cuts.points"
            yield say(key, points=" ".join(pairs))
        for index, cut in enumerate(self._captioned):
            words, *more = caption(self.look, self.sizes, piece, cut)
            if len(self._captioned) > 1:
                words = say("cuts.lettered", letter=letter(index), caption=words)
            yield from (words, *more)

    def _shapes(self) -> Iterator[Shape]:
        yield from (drawn := list(self._lines()))
        if len(self._captioned) > 1:
            sides = (cut.sides[0] if isinstance(cut, Contour) else cut for cut in self._captioned)
            cuts = [Side(self._on_paper(a), self._on_paper(b), bulge) for a, b, bulge in sides]
            yield from letters(self.look, cuts, drawn)

    def _lines(self) -> Iterator[Shape]:
        theme, piece = self.look.theme, self.piece
        tile, offcut = self._points(piece.tile), mixed(theme.background, theme.muted, _OFFCUT_TINT)
        yield Polygon(tile, offcut)
        yield from (Polygon(self._points(part), theme.cut) for part in piece.parts)
        yield from (Polygon(self._points(hole), offcut) for hole in piece.holes)
        for chain in self._chains:
            yield from chain.shapes()
        yield Polygon(tile, None, theme.muted, FINE, dash=_DASH)
        yield from (Polygon(self._points(part), None, theme.ink, MEDIUM) for part in piece.parts)
        for contour in (*piece.parts, *piece.holes):
            yield from self._saw_lines(contour)
        for cut in self._captioned:
            if center := center_of(cut, piece):
                x, y = self._on_paper(center)
                yield line((x - _CROSS, y), (x + _CROSS, y), theme.ink, FINE)
                yield line((x, y - _CROSS), (x, y + _CROSS), theme.ink, FINE)

    def _saw_lines(self, contour: Contour) -> Iterator[Polygon]:
        """Each run of sawn sides is one line, so that its corners are sharp."""
        color, width = self.look.theme.accent, 1.4 * HEAVY
        sawn = [is_sawn(side, self.piece.tile) for side in contour.sides]
        if all(sawn):
            yield Polygon(self._points(contour), None, color, width)
            return
        run: list[Point] = []
        first = sawn.index(False) + 1
        for index in range(first - len(sawn), first):
            side = contour.sides[index]
            if sawn[index]:
                run += side.points()
            elif run:
                yield Polygon([*map(self._on_paper, (*run, side.start))], None, color, width, False)
                run = []

    def _points(self, contour: Contour) -> list[Point]:
        return list(map(self._on_paper, contour.points))

    def _on_paper(self, point: Point) -> Point:
        return point[0] / float(self.scale), point[1] / float(self.scale)
