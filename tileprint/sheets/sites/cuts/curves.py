"""The cuts that sizes along a tile's sides cannot describe, and their captions."""

import math
from collections.abc import Iterator
from dataclasses import replace

from tileprint.model.sites.contour import Contour, Point, Side
from tileprint.model.sites.finished import FinishedPiece
from tileprint.model.sizes import Sizes
from tileprint.sheets.picture.look import Look
from tileprint.sheets.sites.cuts.marking import is_sawn, runs_along

_SHORT_BREAK = 0.15
"""Of a tile's width. A curve that leaves the tile for less than this is marked in one sweep."""
_ON_CURVE = 0.5
"""Millimeters."""


def as_marked(piece: FinishedPiece) -> FinishedPiece:
    """The piece with one arc for a curve that runs out of the tile and straight back in."""
    return replace(piece, parts=tuple(_rejoined(part, piece.tile) for part in piece.parts))


def captioned(piece: FinishedPiece) -> list[Side | Contour]:
    """Its circles and its arcs. Beside those, a slanting cut too, as it could be a flat curve."""
    cuts: list[Side | Contour] = []
    for contour in (*piece.parts, *piece.holes):
        if contour.is_circle:
            cuts.append(contour)
        else:
            cuts += [s for s in contour.sides if not (runs_along(s, 0) or runs_along(s, 1))]
    return cuts if any(isinstance(cut, Contour) or cut.bulge for cut in cuts) else []


def center_of(cut: Side | Contour, piece: FinishedPiece) -> Point | None:
    """The point to scribe a cut from, if it is within the tile's width and height."""
    if isinstance(cut, Contour):
        return cut.center
    if cut.bulge and all(0 <= cut.center[axis] <= piece.tile.size[axis] for axis in (0, 1)):
        return cut.center
    return None


def caption(look: Look, sizes: Sizes, piece: FinishedPiece, cut: Side | Contour) -> Iterator[str]:
    say, tape = look.say, sizes.on_tile
    if isinstance(cut, Contour):
        diameter = tape(2 * cut.sides[0].radius)
        yield say("cuts.hole" if cut in piece.holes else "cuts.disc", diameter=diameter)
    elif not cut.bulge:
        yield say("cuts.straight", length=tape(cut.length))
    else:
        yield say(
            "cuts.curve-out" if cut.bulge > 0 else "cuts.curve-in",
            radius=tape(cut.radius),
            chord=tape(math.dist(cut.start, cut.end)),
            rise=tape(abs(cut.rise)),
        )
        if center := center_of(cut, piece):
            yield say("cuts.center", x=tape(center[0]), y=tape(piece.tile.size[1] - center[1]))


def _rejoined(contour: Contour, tile: Contour) -> Contour:
    for index in range(len(contour.sides)):
        first, *rest = (*contour.sides[index:], *contour.sides[:index])
        after = next((i for i, side in enumerate(rest) if is_sawn(side, tile)), 0)
        if first.bulge and after and after < len(rest) - 1:
            is_short = math.dist(first.end, rest[after].start) < _SHORT_BREAK * tile.size[0]
            if is_short and (arc := _one_arc(first, rest[after])):
                return _rejoined(Contour.of_sides([arc, *rest[after + 1 :]]), tile)
    return contour


def _one_arc(first: Side, second: Side) -> Side | None:
    """From the start of one to the end of the other, if it runs along both."""
    radius, chord = first.radius, math.dist(first.start, second.end)
    angle = 2 * math.asin(min(1, chord / 2 / radius))
    for sweep in (angle, math.tau - angle):
        arc = Side(first.start, second.end, math.copysign(math.tan(sweep / 4), first.bulge))
        probes = (first.at(0.5), first.end, second.start, second.at(0.5))
        if sweep > abs(first.angle) and all(
            abs(math.dist(point, arc.center) - radius) < _ON_CURVE for point in probes
        ):
            return arc
    return None
