"""A piece as a saw can cut it, and captions for the cuts that sizes alone cannot describe."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tileprint.model.sites.contour import Contour, Point, Side
from tileprint.model.sites.finished import FinishedPiece
from tileprint.model.sizes import Sizes
from tileprint.sheets.picture.look import Look
from tileprint.sheets.sites.cuts.marking import is_sawn, kerf_of, runs_along

_GENTLE = math.radians(30)
"""Short sides that turn by less than this are parts of one curve."""
_SHORT_BREAK = 0.15
"""A curve that leaves the tile for less than this share of its width is marked in one sweep."""


def as_sawn(piece: FinishedPiece) -> FinishedPiece:
    """Return the piece with one arc for each run of short sides, and with no tiny steps."""
    tile, kerf = piece.tile, kerf_of(piece)

    def sawn(contour: Contour) -> Contour:
        return _without_steps(_smoothed(contour, tile, kerf), tile, kerf)

    return replace(piece, parts=tuple(map(sawn, piece.parts)), holes=tuple(map(sawn, piece.holes)))


def as_marked(piece: FinishedPiece, joint: float) -> FinishedPiece:
    """Return a sawn piece as it is marked out.

    A curve that runs out of the tile and straight back in is one arc. A curve that rises less than
    the joint is wide is a straight cut, unless that cut would leave too much to fit in the gap.
    """

    def straightened(side: Side) -> Side:
        is_flat = abs(side.rise) < (joint if side.bulge > 0 else min(joint, piece.gap))
        return Side(side.start, side.end) if is_flat else side

    def marked(part: Contour) -> Contour:
        whole = _rejoined(part, piece.tile, kerf_of(piece) / 2)
        return whole if len(whole.sides) < 3 else Contour.of_sides(map(straightened, whole.sides))

    return replace(piece, parts=tuple(map(marked, piece.parts)))


def captioned(piece: FinishedPiece) -> list[Side | Contour]:
    """List the cuts that need a caption: circles and arcs and, if there are any, slanting cuts.

    Beside a curve, a slanting cut could be taken for an arc.
    """
    cuts: list[Side | Contour] = []
    for contour in (*piece.parts, *piece.holes):
        if contour.is_circle:
            cuts.append(contour)
        else:
            cuts += [s for s in contour.sides if not (runs_along(s, 0) or runs_along(s, 1))]
    return cuts if any(isinstance(cut, Contour) or cut.bulge for cut in cuts) else []


def center_of(cut: Side | Contour, piece: FinishedPiece) -> Point | None:
    """Return the point to scribe a cut from, if it is within the tile's width and height."""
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


def _smoothed(contour: Contour, tile: Contour, kerf: float) -> Contour:
    """Return a contour with as few arcs as will do in place of each run of short, sawn sides."""
    sides = Contour.of_sides(contour.sides).sides  # Turning a piece can make two corners one.

    def is_facet(side: Side) -> bool:
        return not side.bulge and is_sawn(side, tile)

    def runs_on(index: int) -> bool:
        before, after = sides[index - 1], sides[index]
        is_gentle = abs(cmath.phase(_chord(after) / _chord(before))) < _GENTLE
        return is_facet(before) and is_facet(after) and is_gentle

    starts = [index for index in range(len(sides)) if not runs_on(index)] or [0]
    twice, stops = [*sides, *sides], [*starts[1:], starts[0] + len(sides)]
    runs = (twice[start:stop] for start, stop in zip(starts, stops, strict=True))
    return Contour.of_sides(side for run in runs for side in _fitted(run, kerf))


def _fitted(run: Sequence[Side], kerf: float) -> list[Side]:
    """Return one straight side or arc within `kerf` of a run of sides, or else split the run."""
    if len(run) == 1:
        return list(run)
    start, end = complex(*run[0].start), complex(*run[-1].end)
    if abs(end - start) > kerf:
        probes = [side.at(share) for side in run for share in (0.5, 1)][:-1]
        # The angle that an arc's ends make at any of its points gives the arc's bulge.
        angles = (cmath.phase((end - at) / (at - start)) for at in (complex(*p) for p in probes))
        bulges = sorted(math.tan(angle / 2) for angle in angles)
        arc = Side(run[0].start, run[-1].end, bulges[len(bulges) // 2])
        for side, slack in ((arc._replace(bulge=0.0), kerf / 2), (arc.straightened(), kerf)):
            if all(_distance(side, point) <= slack for point in probes):
                return [side]
    half = len(run) // 2
    return _fitted(run[:half], kerf) + _fitted(run[half:], kerf)


def _without_steps(contour: Contour, tile: Contour, kerf: float) -> Contour:
    """Return the contour without its sawn sides that are shorter than `kerf`.

    A sawn side next to each is extended to close the gap. If both of its neighbors are factory
    edges, the short side stays.
    """
    for index, step in enumerate(contour.sides if len(contour.sides) > 3 else ()):
        if step.length >= kerf or not is_sawn(step, tile):
            continue
        after, *others, before = (*contour.sides[index + 1 :], *contour.sides[:index])
        choices = [
            (before, [before._replace(end=step.end), after]),
            (after, [before, after._replace(start=step.start)]),
        ]
        # A cut that is slanted already hides the change best, and a factory edge cannot change.
        ranked = sorted(choices, key=lambda choice: (choice[0].is_upright, choice[0].length))
        for changed, joined in ranked:
            if is_sawn(changed, tile):
                return _without_steps(Contour.of_sides([*joined, *others]), tile, kerf)
    return contour


def _rejoined(contour: Contour, tile: Contour, slack: float) -> Contour:
    """Return a contour with one cut for two that a short stretch of factory edge divides."""
    for index in range(len(contour.sides)):
        first, *rest = (*contour.sides[index:], *contour.sides[:index])
        after = next((i for i, side in enumerate(rest) if is_sawn(side, tile)), 0)
        if first.bulge and after and after < len(rest) - 1:
            is_short = math.dist(first.end, rest[after].start) < _SHORT_BREAK * tile.size[0]
            if is_short and (arc := _one_arc(first, rest[after], slack)):
                return _rejoined(Contour.of_sides([arc, *rest[after + 1 :]]), tile, slack)
    return contour


def _one_arc(first: Side, second: Side, slack: float) -> Side | None:
    """Return the arc from the start of one side to the end of another, if it runs along both."""
    radius, chord = first.radius, math.dist(first.start, second.end)
    angle = 2 * math.asin(min(1, chord / 2 / radius))
    for sweep in (angle, math.tau - angle):
        arc = Side(first.start, second.end, math.copysign(math.tan(sweep / 4), first.bulge))
        probes = (first.at(0.5), first.end, second.start, second.at(0.5))
        if sweep > abs(first.angle) and all(_distance(arc, point) < slack for point in probes):
            return arc
    return None


def _distance(side: Side, point: Point) -> float:
    """Return how far a point is from the circle or the straight line that a side lies on."""
    if side.bulge:
        return abs(math.dist(point, side.center) - side.radius)
    return abs(((complex(*point) - complex(*side.start)) / _chord(side)).imag) * side.length


def _chord(side: Side) -> complex:
    return complex(*side.end) - complex(*side.start)
