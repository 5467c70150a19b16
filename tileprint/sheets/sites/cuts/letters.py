"""Letters on a piece, which tie each of its cuts to a caption."""

from collections.abc import Iterable, Iterator, Sequence
from string import ascii_lowercase

from tileprint.drawing.shapes import Point, Polygon, Shape
from tileprint.model.sites.contour import Side
from tileprint.sheets.picture.look import Look

_CLEAR = 1.9
"""Millimeters from the middle of a letter to any line."""
_AWAY = (2.2, -2.2, 3.2, -3.2, 4.4, -4.4)
"""From its cut: on the piece, or else on the offcut."""
_ALONG = (0.5, 0.35, 0.65, 0.2, 0.8, 0.0, 1.0)


def letter(index: int) -> str:
    """``a`` to ``z``, and then ``aa``."""
    rounds, place = divmod(index, len(ascii_lowercase))
    return ascii_lowercase[place] * (rounds + 1)


def letters(look: Look, cuts: Sequence[Side], drawn: Iterable[Shape]) -> Iterator[Shape]:
    """Each beside its cut, clear of the lines that are `drawn`. All lengths are on paper."""
    import shapely

    taken: list[shapely.Geometry] = [
        shapely.LineString([*shape.points, *shape.points[: shape.closed]])
        for shape in drawn
        if isinstance(shape, Polygon) and shape.stroke
    ]
    lines = [shapely.LineString([*cut.points(), cut.end]) for cut in cuts]
    for index, cut in enumerate(cuts):
        spots = list(_spots(cut))
        points = shapely.points(spots)
        room = shapely.distance(shapely.GeometryCollection(taken), points).clip(max=_CLEAR)
        others = shapely.GeometryCollection(lines[:index] + lines[index + 1 :])
        misleads = shapely.distance(others, points) < shapely.distance(lines[index], points)
        spot = spots[int((room - misleads).argmax())]
        taken.append(shapely.Point(spot).buffer(_CLEAR / 2))
        yield look.strong_pen.sized(0).text(*spot, letter(index), "middle")


def _spots(cut: Side) -> Iterator[Point]:
    """From the best."""
    for away in _AWAY:
        for share in _ALONG:
            here, ahead = complex(*cut.at(share)), complex(*cut.at(share + 0.01))
            spot = here + 1j * away * (ahead - here) / abs(ahead - here)
            yield spot.real, spot.imag
