"""Write a DXF file that knows its extents. Nothing here knows about tiles."""

import cmath
import re
from collections.abc import Mapping, Sequence
from io import StringIO
from math import inf, isclose, radians
from typing import NamedTuple

from tileprint.model.sites.contour import Contour, Point

_SURVEY_FEET = 21
"""The header's code for US survey feet, whose size ezdxf does not list."""
_CODES = re.compile(r"%(?=%)|(?<=%)%|\^|\\(?=[UM]\+)", re.IGNORECASE)
"""Matches what would start a control code: ``%%d`` is a degree sign, and ``^J`` a new line."""
_NOT_IN_A_LAYER = re.compile(r'[<>/\\":;?*|=`,^]')
_ESCAPED = {"%": "%%%", "^": "^ ", "\\": "\\U+005C"}


class Axes(NamedTuple):
    """How the millimeters that a `CadFile` is given become the coordinates that it writes."""

    unit: float | None
    """The millimeters in one unit of the file, or None if the lengths have no unit."""
    origin: Point = (0.0, 0.0)
    """The file's coordinates of the place that is given as 0, 0."""
    degrees: float = 0.0
    """How far everything is turned about that place, counterclockwise."""


class CadFile:
    """A DXF drawing. Its methods take millimeters, with y upward."""

    def __init__(self, axes: Axes, layers: Mapping[str, int]):
        from ezdxf.filemanagement import new

        self._axes, self._unit = axes, axes.unit or 1.0
        self._scaling = cmath.rect(1 / self._unit, radians(axes.degrees))
        self._places = 6 if self._unit < 100 else 9
        self._drawing = new("R2010", units=_unit_code(axes.unit))
        self._space = self._drawing.modelspace()
        self._low, self._high = (inf, inf), (-inf, -inf)
        self.add_layers(layers)

    def add_layers(self, colors: Mapping[str, int]) -> None:
        for name, color in colors.items():
            self._drawing.layers.add(name, color=color)

    def add_colored_layer(self, wanted: str, color: str) -> str:
        """Add a layer in a ``#rrggbb`` color, and return its name: `wanted`, as CAD allows it."""
        name, layers = _NOT_IN_A_LAYER.sub("_", wanted), self._drawing.layers
        while name in layers:
            name += "_"
        layers.add(name, true_color=int(color[1:], 16))
        return name

    def polyline(
        self, layer: str, points: Sequence[Point], closed: bool = True, color: int | None = None
    ) -> None:
        self._reach(points)
        style = {"layer": layer} if color is None else {"layer": layer, "color": color}
        self._space.add_lwpolyline(map(self._placed, points), close=closed, dxfattribs=style)

    def contour(self, layer: str, contour: Contour) -> None:
        """Add a shape as a circle, or as a closed polyline with true arcs."""
        self._reach(contour.points)
        if contour.is_circle:
            arc = contour.sides[0]
            radius = round(arc.radius / self._unit, self._places)
            self._space.add_circle(self._placed(arc.center), radius, dxfattribs={"layer": layer})
        else:
            corners = [(*self._placed(side.start), side.bulge) for side in contour.sides]
            self._space.add_lwpolyline(corners, "xyb", close=True, dxfattribs={"layer": layer})

    def text(
        self, layer: str, words: str, middle: Point, height: float, turned: bool = False
    ) -> None:
        """Add a line of text. The extents leave it out, so put it inside something drawn."""
        from ezdxf.enums import TextEntityAlignment

        text = self._space.add_text(
            _CODES.sub(lambda code: _ESCAPED[code[0]], words),
            height=height / self._unit,
            rotation=self._axes.degrees + (90 if turned else 0),
            dxfattribs={"layer": layer},
        )
        text.set_placement(self._placed(middle), align=TextEntityAlignment.MIDDLE_CENTER)

    def contents(self) -> bytes:
        """Return the file, which opens with all of the drawing in view."""
        if self._low <= self._high:
            (left, bottom), (right, top) = self._low, self._high
            low, high = (left, bottom, 0), (right, top, 0)
            self._space.reset_extents(low, high)
            # ezdxf copies the extents to the header, but not if a corner is the origin.
            self._drawing.header["$EXTMIN"], self._drawing.header["$EXTMAX"] = low, high
            middle = (left + right) / 2, (bottom + top) / 2
            self._drawing.set_modelspace_vport(1.2 * max(right - left, top - bottom), middle)
        # ezdxf gathers the classes from a set, so their order would follow the hash seed.
        classes = self._drawing.classes
        classes.add_required_classes(self._drawing.dxfversion)
        classes.classes = dict(sorted(classes.classes.items()))
        text = StringIO()
        self._drawing.write(text)
        return self._drawing.encode(text.getvalue())

    def _reach(self, points: Sequence[Point]) -> None:
        xs, ys = zip(*map(self._placed, points), strict=True)
        self._low = min(self._low[0], *xs), min(self._low[1], *ys)
        self._high = max(self._high[0], *xs), max(self._high[1], *ys)

    def _placed(self, point: Point) -> Point:
        placed = complex(*point) * self._scaling + complex(*self._axes.origin)
        return round(placed.real, self._places) + 0.0, round(placed.imag, self._places) + 0.0


def _unit_code(mm: float | None) -> int:
    """Return the header's code for a unit of that many millimeters, or 0 for no known unit."""
    from ezdxf.units import METER_FACTOR

    in_a_meter = dict(enumerate(METER_FACTOR)) | {_SURVEY_FEET: 3937 / 1200}
    sizes = {code: 1000 / count for code, count in in_a_meter.items() if count}
    return next((code for code in sizes if mm and isclose(sizes[code], mm, rel_tol=1e-7)), 0)
