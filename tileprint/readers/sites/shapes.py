"""The shape that a table of a site file gives by its keys."""

from tileprint.errors import listed, quoted
from tileprint.model.sites.contour import Contour, Point, Side
from tileprint.readers.sites.checks import MAX_POINTS
from tileprint.readers.sites.site_table import SiteTable
from tileprint.readers.sites.walk import walk_corners

_FORMS = {
    "rectangle": ("width", "height"),
    "circle": ("diameter",),
    "points": ("points",),
    "walk": ("walk",),
    "drawing": ("file", "layer"),
}
SHAPE_KEYS = tuple(key for keys in _FORMS.values() for key in keys)
GIVE_A_SHAPE = "Give width and height, or diameter, points, walk or file."


def form_of(table: SiteTable) -> str | None:
    """Which kind of shape the table has, if any."""
    forms = [form for form, keys in _FORMS.items() if any(key in table for key in keys)]
    if len(forms) > 1:
        given = listed([key for key in SHAPE_KEYS if key in table], "and")
        raise table.error(f"{given} make more than one shape. Keep the keys of one.")
    if forms == ["rectangle"]:
        for key in _FORMS["rectangle"]:
            if key not in table:
                raise table.error(f"{key} is missing. A rectangle needs width and height.")
    if forms == ["drawing"] and not table.text("file"):
        raise table.error('file is missing. Name the drawing, as in file = "yard.dxf".')
    return forms[0] if forms else None


def typed_shape(table: SiteTable, form: str) -> Contour:
    """A shape that is not from a drawing. A rectangle's or a circle's top left is the datum."""
    if form == "rectangle":
        width, height = table.size("width"), table.size("height")
        return Contour.rectangle((width / 2, height / 2), width, height)
    if form == "circle":
        diameter = table.size("diameter")
        return Contour.circle((diameter / 2, diameter / 2), diameter)
    corners = walk_corners(table) if form == "walk" else _points(table)
    contour = Contour.of_sides(map(Side, corners, [*corners[1:], *corners[:1]]))
    if len(contour.corners) < 3:
        raise table.error(f"{form} has no area. Give three corners or more, not all in one line.")
    return contour


def _points(table: SiteTable) -> list[Point]:
    points = table.values["points"]
    if not isinstance(points, list):
        raise table.error(
            f"points {quoted(points)} is not a list. Write it as in [[0, 0], [6, 0], [3, 4]]."
        )
    if len(points) > MAX_POINTS:
        raise table.error(
            f"points has {len(points):,}, past the limit of {MAX_POINTS:,}. Use fewer."
        )
    corners = []
    for number, point in enumerate(points, 1):
        key = f"points, point {number}"
        if not isinstance(point, list) or len(point) != 2:
            raise table.error(
                f"{key} {quoted(point)} is not [x, y]. Write two lengths in brackets, with a "
                'point for decimals, as in [6.2, 0] or ["6.2m", "0m"].'
            )
        x, y = (float(table.coordinate(key, value)) for value in point)
        corners.append((x, y))
    return corners
