"""One piece inside its tile, with all that it takes to mark it out."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from string import ascii_lowercase

import shapely
from shapely.geometry.base import BaseGeometry

from tileprint.drawing.color import mixed, readable
from tileprint.drawing.panel import Deferred, Panel, stacked
from tileprint.drawing.shapes import Point, Polygon, Shape, line
from tileprint.model.sites.contour import Contour, Side
from tileprint.model.sites.finished import FinishedPiece
from tileprint.model.sizes import Sizes
from tileprint.sheets.parts.scales import standard_scales
from tileprint.sheets.picture.look import FINE, HEAVY, MEDIUM, Look
from tileprint.sheets.sites.cuts.curves import caption, center_of
from tileprint.sheets.sites.cuts.dimensions import MarkingOut, drawn_chains, foot_of, marking_of
from tileprint.sheets.sites.cuts.marking import is_sawn, saw_lines
from tileprint.sheets.sites.placer import Placer
from tileprint.sheets.sites.shapes import geometry_of, xy
from tileprint.units import NO_BREAK

_EASY_TILE = 38.0
"""The width on paper, in millimeters, of a tile that is shown on its own."""
_AIR = 1.0
_HAIR, _FADE = 0.1, 0.4
"""The width and the fading of extension lines across the tile, which must not look like edges."""
_LETTER_AWAY = (2.2, -2.2, 3.2, -3.2, 4.4, -4.4, 6.0, -6.0)
"""The distances to try from a cut to its letter: on the piece if positive, else on the offcut."""
_LETTER_ALONG = (0.5, 0.35, 0.65, 0.2, 0.8, 0.0, 1.0)
_DASH = (1.0, 0.7)
_CROSS = 0.9
_OFFCUT_TINT = 0.06


def handy_scale(sizes: Sizes) -> Fraction:
    """Return the standard scale for a piece that is shown on its own."""
    return scales_for(sizes, _EASY_TILE)[0]


def scales_for(sizes: Sizes, least: float) -> list[Fraction]:
    """List the scales that draw a tile at least `least` mm across, smallest picture first.

    If no scale does, list only the one that gives the largest picture.
    """
    scales, tile = standard_scales(sizes, between=True), 2 * sizes.cell - sizes.joint
    return [scale for scale in reversed(scales) if tile / scale >= least] or scales[:1]


@dataclass(frozen=True)
class PieceDrawing:
    look: Look
    sizes: Sizes
    piece: FinishedPiece
    scale: Fraction

    def picture(self) -> Panel:
        """Return the tile with its sizes round it, in a panel just large enough for them."""
        left, top, right, bottom = self._frame.bounds
        whole = Panel(right - left, bottom - top, Deferred(self._shapes))
        return Panel(whole.width, whole.height, whole.at(-left, -top))

    def with_notes(self) -> Panel:
        """Return the picture with its notes under it."""
        picture = self.picture()
        return stacked([picture, *self.notes(max(picture.width, _EASY_TILE))])

    def sentences(self) -> list[str]:
        """Return what the picture cannot say. The warning of a small piece comes first."""
        return [*self.piece.cautions(self.look.say), *self._remarks()]

    def notes(self, width: float) -> list[Panel]:
        """Return the `sentences`, wrapped to `width`, with a panel for each line."""
        look = self.look
        notes = [(look.small_pen, words) for words in self.sentences()]
        if self.piece.is_small:
            alarm = readable(look.theme.statue_fill, look.theme.background)
            notes[0] = look.section_pen.colored(alarm), notes[0][1]
        return [pen.paragraph(text) for pen, words in notes for text in pen.wrap(words, width)]

    @cached_property
    def _frame(self) -> shapely.Polygon:
        """The rectangle that the picture takes, with the tile's top left at 0, 0."""
        drawn = self._chained.extent if self._chained else []
        tile = shapely.box(0, 0, *self._on_paper(self.piece.tile.size))
        left, top, right, bottom = shapely.geometrycollections([tile, *drawn]).bounds
        return shapely.box(left - _AIR, top - _AIR, right + _AIR, bottom + _AIR)

    @cached_property
    def _marking(self) -> MarkingOut:
        return marking_of(self.piece, self.sizes)

    @cached_property
    def _chained(self) -> Placer | None:
        """A placer that holds the chains.

        None if they have no room, so that a note lists the corners.
        """
        pens = self.look.small_pen, self.look.caption_pen
        return drawn_chains(self.piece, self.sizes, self.scale, *pens)

    def _remarks(self) -> Iterator[str]:
        say, tape, piece = self.look.say, self.sizes.on_tile, self._marking.sawn
        height = piece.tile.size[1]
        sides = (side for part in piece.parts for side in part.sides)
        if not (piece.holes or any(is_sawn(side, piece.tile) for side in sides)):
            yield say("cuts.uncut")
        for contour in () if self._chained else (*self._marking.marked.parts, *piece.holes):
            points = [contour.center] if contour.is_circle else contour.corners
            pairs = (f"({tape(max(0, x))},{NO_BREAK}{tape(max(0, height - y))})" for x, y in points)
            key = "cuts.hole-points" if contour in piece.holes else "cuts.points"
            yield say(key, points=" ".join(pairs))
        for index, cut in enumerate(self._marking.captioned):
            words, *more = caption(self.look, self.sizes, piece, cut)
            if len(self._marking.captioned) > 1:
                words = say("cuts.lettered", letter=_letter(index), caption=words)
            yield from (words, *more)

    def _shapes(self) -> Iterator[Shape]:
        drawn = [*self._lines(), *(self._chained.shapes() if self._chained else ())]
        yield from drawn
        if len(self._marking.captioned) > 1:
            yield from self._letters([shape for shape in drawn if isinstance(shape, Polygon)])

    def _letters(self, lines: list[Polygon]) -> list[Shape]:
        """Put each captioned cut's letter nearer to that cut than to any other, if it can be."""
        placer = Placer(self.look.font, self._chained.boxes if self._chained else ())
        placer.avoid(*(geometry_of(each) for each in lines if each.stroke and not each.fill))
        sides = (
            cut.sides[0] if isinstance(cut, Contour) else cut for cut in self._marking.captioned
        )
        cuts = [Side(self._on_paper(a), self._on_paper(b), bulge) for a, b, bulge in sides]
        paths = [shapely.LineString([*cut.points(), cut.end]) for cut in cuts]
        pen, inside = self.look.strong_pen.sized(0), self._frame
        for index, cut in enumerate(cuts):
            places = [pen.text(*at, _letter(index), "middle") for at in _letter_spots(cut)]

            def is_nearest(box: BaseGeometry, own: int = index) -> bool:
                return inside.contains(box) and shapely.distance(box, paths).argmin() == own

            words = placer.find(places, is_nearest, 0) or placer.find(places, inside.contains, 0)
            placer.put(words or places[0], None if words else self.look.theme.background)
        return placer.shapes()

    def _lines(self) -> Iterator[Polygon]:
        theme, piece = self.look.theme, self._marking.sawn
        tile, offcut = self._points(piece.tile), mixed(theme.background, theme.muted, _OFFCUT_TINT)
        yield Polygon(tile, offcut)
        yield from (Polygon(self._points(part), theme.cut) for part in piece.parts)
        yield from (Polygon(self._points(hole), offcut) for hole in piece.holes)
        faint = mixed(theme.muted, theme.background, _FADE)
        for chain in self._marking.chains if self._chained else ():
            for at, corner in chain.stops:
                if corner:
                    foot = foot_of(piece, chain, at, self.scale)
                    yield line(xy(foot), self._on_paper(corner), faint, _HAIR)
        yield Polygon(tile, None, theme.muted, FINE, dash=_DASH)
        yield from (Polygon(self._points(part), None, theme.ink, MEDIUM) for part in piece.parts)
        for contour in (*piece.parts, *piece.holes):
            yield from self._saw_lines(contour)
        for cut in self._marking.captioned:
            if center := center_of(cut, piece):
                x, y = self._on_paper(center)
                yield line((x - _CROSS, y), (x + _CROSS, y), theme.ink, FINE)
                yield line((x, y - _CROSS), (x, y + _CROSS), theme.ink, FINE)

    def _saw_lines(self, contour: Contour) -> Iterator[Polygon]:
        """Draw each run of cuts as one line, so that its corners are sharp."""
        for run in saw_lines(contour, self.piece.tile):
            points = [self._on_paper((point[0], point[1])) for point in run.coords]
            points = points[:-1] if run.is_closed else points
            yield Polygon(points, None, self.look.theme.accent, 1.4 * HEAVY, run.is_closed)

    def _points(self, contour: Contour) -> list[Point]:
        return list(map(self._on_paper, contour.points))

    def _on_paper(self, point: Point) -> Point:
        return point[0] / float(self.scale), point[1] / float(self.scale)


def _letter(index: int) -> str:
    """Return ``a`` to ``z``, and then ``aa``."""
    rounds, place = divmod(index, len(ascii_lowercase))
    return ascii_lowercase[place] * (rounds + 1)


def _letter_spots(cut: Side) -> Iterator[Point]:
    """Yield the places for a cut's letter, best first."""
    for away, share in product(_LETTER_AWAY, _LETTER_ALONG):
        here, ahead = complex(*cut.at(share)), complex(*cut.at(share + 0.01))
        yield xy(here + 1j * away * (ahead - here) / abs(ahead - here))
