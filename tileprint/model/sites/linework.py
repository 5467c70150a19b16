"""The areas that a drawing's lines enclose, in millimeters, with y downward.

The lines are flattened, cut where they cross, and handed to shapely's polygonizer. Shared walls,
T junctions and lines that are drawn twice then need no rules of their own.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Polygon

from tileprint.model.sites.contour import Contour, Point, Side
from tileprint.model.sites.tracing import JOINED, ON_SIDE, traced

_MAX_CROSSINGS = 150_000
REACH = 1.0
"""A line that stops within this many millimeters of another is taken to meet it."""

_GRID = 0.1
"""Crossings are rounded to this many millimeters, which makes lines that nearly agree one line."""
_MAX_NEIGHBORS = 100_000_000
"""The most pairs of segments whose bounds may overlap. Each pair must be tested for a crossing."""
_MAX_NEAR_ENDS = 3_000_000
"""The most pairs of an end and a segment in its reach. A drawing in too small a unit has many."""
_SAMPLES = 200

Shapes = NDArray[Any]
"""An array of shapely's geometries."""


class TooDenseError(Exception):
    """The lines are too many to search. The message is a phrase that says what there is."""


class Area(NamedTuple):
    """An enclosed area, as it is listed for a user."""

    polygon: Polygon
    inside: Point
    """A point inside the area, by which a site file picks it, in the drawing's own coordinates."""
    square_mm: float
    size: Point
    islands: int

    @classmethod
    def of_each(cls, polygons: Shapes, insides: Sequence[Sequence[float]]) -> list["Area"]:
        bounds = shapely.bounds(polygons)
        sizes = map(tuple, (bounds[:, 2:] - bounds[:, :2]).tolist())
        holes = zip(polygons, shapely.get_num_interior_rings(polygons), strict=True)
        islands = (len(islands_of(polygon)) if count else 0 for polygon, count in holes)
        areas = shapely.area(polygons).tolist()
        return list(map(cls, polygons, map(tuple, insides), areas, sizes, islands))

    @property
    def inside_text(self) -> str:
        """The point `inside`, written as in a site file."""
        return f"[{self.inside[0]:.15g}, {self.inside[1]:.15g}]"


class Stroke(NamedTuple):
    """One line of a drawing: sides that follow one another."""

    sides: list[Side]
    layer: str
    is_fill: bool = False
    """Whether this is the edge of a hatch or a solid, which is not drawn as a line."""
    is_wide: bool = False
    """Whether this is the center line of a polyline that is drawn with a width."""


class Gap(NamedTuple):
    """The opening between the two ends of a line that looks like an outline, but is not closed."""

    line: LineString
    start: Point
    end: Point

    @property
    def width(self) -> float:
        return math.dist(self.start, self.end)

    @property
    def is_narrow(self) -> bool:
        """Whether the line comes so near to closing that it was probably meant to."""
        return self.width < self.line.length / 20


class Linework:
    """The strokes on some layers of a drawing."""

    def __init__(self, strokes: Sequence[Stroke]):
        self._strokes = strokes
        self._sides = [side for stroke in strokes for side in stroke.sides]
        points: list[Point] = []
        counts = []
        for stroke in strokes:
            before = len(points)
            for side in stroke.sides:
                points += side.points()
            points.append(stroke.sides[-1].end)
            counts.append(len(points) - before)
        owners = np.repeat(np.arange(len(strokes)), counts)
        self.lines: Shapes = shapely.empty(0)
        if strokes:
            self.lines = np.asarray(shapely.linestrings(points, indices=owners))

    @cached_property
    def areas(self) -> Shapes:
        """The polygons that the lines enclose, largest first. Their holes are islands."""
        areas = _without_slivers(_faces(self.lines))
        left, top = shapely.bounds(areas).T[:2]
        return areas[np.lexsort((left, top, -shapely.area(areas).round()))]

    def area_at(self, point: Point) -> Polygon | None:
        """Return the area that holds a point, or None if there is none."""
        return next(iter(self.areas[shapely.contains_xy(self.areas, *point)]), None)

    @cached_property
    def closed_shapes(self) -> list[LineString]:
        """The lines that close by themselves, or end to end on one layer, each counted once."""
        return _distinct(self._chains[shapely.is_closed(self._chains)], 1)

    @cached_property
    def gaps(self) -> list[Gap]:
        """The lines of three sides or more that do not close, narrowest gap first."""
        corners = {side.start for side in self._sides} | {side.end for side in self._sides}
        chains = self._chains[shapely.get_num_points(self._chains) > 3]
        gaps = []
        for chain in chains[~shapely.is_closed(chains)]:
            points = [(x, y) for x, y in chain.coords]
            if len({(round(x), round(y)) for x, y in corners.intersection(points)}) > 3:
                gaps.append(Gap(chain, *sorted((points[0], points[-1]))))
        loose = (gap for gap in gaps if self._is_loose(gap.start) or self._is_loose(gap.end))
        return sorted((gap for gap in loose if gap.width > REACH), key=lambda gap: gap.width)

    @property
    def wide_lines(self) -> Shapes:
        return self.lines[[stroke.is_wide for stroke in self._strokes]]

    def solids(self) -> list[Polygon]:
        """Return the enclosed areas with those that touch or nest made one, and with no holes.

        An open line that runs into a closed shape is taken for its center line, and bounds nothing.
        Otherwise the bays between the axes of columns would be solid too.
        """
        shapes = shapely.buffer([Polygon(ring) for ring in self.closed_shapes], -REACH)
        opened = self._chains[~shapely.is_closed(self._chains)]
        axes = shapely.STRtree(opened).query(np.asarray(shapes, dtype=object), "intersects")[1]
        fills = self.lines[[stroke.is_fill for stroke in self._strokes]]
        faces = _faces(np.array([*self.closed_shapes, *np.delete(opened, axes), *fills]))
        for _ in range(2):  # The second union swallows whatever stood in the holes of the first.
            faces = shapely.get_parts(shapely.union_all(faces))
            faces = np.asarray(shapely.polygons(shapely.get_exterior_ring(faces)))
        return list(_without_slivers(faces))

    def contour(self, ring: LineString) -> Contour:
        """Return a ring with the drawing's exact corners, and with arcs in place of chords."""
        points = shapely.get_coordinates(ring)
        middles = shapely.points((points[:-1] + points[1:]) / 2)
        nearby: list[set[Side]] = [set() for _ in points[1:]]
        for edge, segment in self._segment_tree.query(middles, "dwithin", ON_SIDE).T.tolist():
            nearby[edge].add(self._sides[self._side_of_segment[segment]])
        # A shape that is drawn closed keeps every corner, even one in the middle of a wall.
        is_drawn = bool((abs(self._closed_marks - _marks([ring])) <= REACH).all(axis=1).any())
        contour = traced([(x, y) for x, y in points.tolist()], nearby, keep_corners=is_drawn)
        if ring.is_simple and not (len(contour.points) > 2 and Polygon(contour.points).is_valid):
            # Details under a millimeter can tangle the exact corners. The rounded ones never cross.
            plain = shapely.get_coordinates(Polygon(ring).simplify(ON_SIDE))[:-1]
            return Contour(tuple((x, y) for x, y in plain.tolist()))
        return contour

    @cached_property
    def _closed_marks(self) -> NDArray[np.float64]:
        return _marks(self.closed_shapes)

    @cached_property
    def _segment_tree(self) -> shapely.STRtree:
        return shapely.STRtree(_segments(self.lines))

    @cached_property
    def _side_of_segment(self) -> NDArray[np.intp]:
        return np.repeat(np.arange(len(self._sides)), [side.chords for side in self._sides])

    def _is_loose(self, end: Point) -> bool:
        """Return whether no other line comes within reach of this end of a line."""
        near = self._segment_tree.query(shapely.Point(end), "dwithin", REACH)
        return len(_distinct(self._segment_tree.geometries[near], 2)) == 1

    @cached_property
    def _chains(self) -> Shapes:
        """The lines other than fills, joined wherever just two ends on one layer meet."""
        drawn = [index for index, stroke in enumerate(self._strokes) if not stroke.is_fill]
        drawn.sort(key=lambda index: self._strokes[index].layer)
        chains: list[LineString] = []
        for _, indexes in groupby(drawn, key=lambda index: self._strokes[index].layer):
            lines = self.lines[list(indexes)]
            is_closed = shapely.is_closed(lines)
            # A line that is drawn twice would make its ends look like forks.
            loose = np.array(_distinct(lines[~is_closed], 2), dtype=object)
            ends = _ends(loose)
            links = _distinct(_bridges(ends, shapely.STRtree(ends), JOINED), 12)
            merged = shapely.line_merge(shapely.MultiLineString([*loose, *links]))
            chains += [*lines[is_closed], *shapely.get_parts(merged)]
        every = np.array(chains, dtype=object)
        return every[shapely.get_num_points(every) > 3 * shapely.is_closed(every)]


def joined(areas: Sequence[Polygon]) -> list[Polygon]:
    """Return the union of some areas, in its separate parts, with hairline cracks closed."""
    whole = shapely.union_all(areas)
    if len(areas) > 1:
        whole = whole.buffer(REACH, join_style="mitre").buffer(-REACH, join_style="mitre")
    return list(shapely.get_parts(whole))


def islands_of(area: Polygon) -> list[LineString]:
    """Return the rings round an area's holes, less those that are mere hairlines."""
    holes = np.array([Polygon(ring) for ring in area.interiors], dtype=object)
    return [hole.exterior for hole in _without_slivers(holes)]


def _faces(lines: Shapes) -> Shapes:
    if not len(lines):
        return lines
    tree = shapely.STRtree(_segments(lines))
    _check_crossings(tree)
    bridges = _bridges(_ends(lines[~shapely.is_closed(lines)]), tree, REACH)
    whole = shapely.multilinestrings(np.concatenate([lines, bridges]))
    del tree
    # A drawing in map coordinates lies far from zero, so it is moved there for precision.
    origin = np.median(shapely.get_coordinates(lines), axis=0).round()
    noded = shapely.union_all(shapely.transform(whole, lambda xy: xy - origin), grid_size=_GRID)
    return shapely.get_parts(shapely.polygonize([shapely.transform(noded, lambda xy: xy + origin)]))


def _without_slivers(areas: Shapes) -> Shapes:
    """Return the areas that are wider than `REACH` on average."""
    return areas[2 * shapely.area(areas) > REACH * shapely.length(areas)]


def _segments(lines: Shapes) -> Shapes:
    points, owners = shapely.get_coordinates(lines, return_index=True)
    pairs = np.stack([points[:-1], points[1:]], axis=1)
    return np.asarray(shapely.linestrings(pairs[owners[:-1] == owners[1:]]))


def _ends(lines: Shapes) -> Shapes:
    """Return the distinct points at which some lines start or stop."""
    ends = shapely.get_coordinates(shapely.get_point(lines[:, None], [0, -1]))
    return np.asarray(shapely.points(np.unique(ends, axis=0)))


def _bridges(ends: Shapes, targets: shapely.STRtree, reach: float) -> Shapes:
    """Return a short line from each end to the nearest target that it misses by `reach` or less."""
    sample = ends[:: max(1, len(ends) // _SAMPLES)]
    if targets.query(sample, "dwithin", reach).shape[1] * len(ends) > _MAX_NEAR_ENDS * len(sample):
        raise TooDenseError(f"too many lines within {reach:g} mm of one another")
    which, near = targets.query(ends, "dwithin", reach)
    misses = shapely.distance(ends[which], targets.geometries[near])
    by_miss = np.argsort(misses, kind="stable")[np.count_nonzero(misses == 0) :]
    nearest = by_miss[np.unique(which[by_miss], return_index=True)[1]]
    return np.asarray(
        shapely.shortest_line(ends[which[nearest]], targets.geometries[near[nearest]])
    )


def _marks(lines: Sequence[LineString] | Shapes) -> NDArray[np.float64]:
    """Return a row of numbers that identifies each line: its bounds, length and centroid."""
    lines = np.asarray(lines, dtype=object)
    middles = shapely.get_coordinates(shapely.centroid(lines))
    return np.column_stack([shapely.bounds(lines), shapely.length(lines), middles])


def _distinct(lines: Shapes, places: int) -> list[LineString]:
    """Return the lines without duplicates, comparing their `_marks` to `places` decimals."""
    return list(lines[np.unique(_marks(lines).round(places) + 0, axis=0, return_index=True)[1]])


def _check_crossings(tree: shapely.STRtree) -> None:
    """Refuse lines that cross too often.

    The crossings are estimated from a sample, since counting them would take as long as the work.
    """
    segments = tree.geometries
    lengths = shapely.length(segments)
    # Long segments are sampled more often, since they have the most crossings.
    odds = (1 / len(segments) + lengths / lengths.sum()) / 2
    neighbors = crossings = 0.0
    for index in np.random.default_rng(0).choice(len(segments), _SAMPLES, p=odds):
        near = segments[tree.query(segments[index])]
        # Halved, since each pair could be sampled from either segment.
        weight = 1 / odds[index] / _SAMPLES / 2
        neighbors += weight * len(near)
        if neighbors > _MAX_NEIGHBORS:
            raise TooDenseError("too many lines that lie over one another")
        crossings += weight * shapely.crosses(segments[index], near).sum()
        if crossings > _MAX_CROSSINGS:
            raise TooDenseError(f"lines that cross more than {_MAX_CROSSINGS:,} times")
