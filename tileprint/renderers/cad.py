"""Write a DXF file that knows its extents. Nothing here knows about tiles."""

import re
from collections.abc import Mapping, Sequence
from io import StringIO
from math import inf

from tileprint.model.sites.contour import Contour, Point
from tileprint.model.sizes import Sizes
from tileprint.units import INCH

_UNITLESS, _INCHES, _MILLIMETERS = 0, 1, 4
_CODES = re.compile(r"%(?=%)|(?<=%)%|\^|\\(?=[UM]\+)", re.IGNORECASE)
"""What would start a control code: ``%%d`` is a degree sign, and ``^J`` a new line."""
_ESCAPED = {"%": "%%%", "^": "^ ", "\\": "\\U+005C"}


class CadFile:
    """It takes millimeters, with y upward, and writes the user's units."""

    def __init__(self, sizes: Sizes | None, layers: Mapping[str, int]):
        from ezdxf.filemanagement import new

        imperial = bool(sizes and sizes.imperial)
        self._unit = float(INCH) if imperial else 1.0
        units = _INCHES if imperial else _MILLIMETERS if sizes else _UNITLESS
        self._drawing = new("R2010", units=units)
        self._space = self._drawing.modelspace()
        self._low, self._high = (inf, inf), (-inf, -inf)
        self.add_layers(layers)

    def add_layers(self, colors: Mapping[str, int]) -> None:
        for name, color in colors.items():
            self._drawing.layers.add(name, color=color)

    def polyline(
        self, layer: str, points: Sequence[Point], closed: bool = True, color: int | None = None
    ) -> None:
        self._reach(points)
        style = {"layer": layer} if color is None else {"layer": layer, "color": color}
        self._space.add_lwpolyline(map(self._placed, points), close=closed, dxfattribs=style)

    def contour(self, layer: str, contour: Contour) -> None:
        """A circle, or a closed polyline with true arcs."""
        self._reach(contour.points)
        if contour.is_circle:
            arc = contour.sides[0]
            radius = round(arc.radius / self._unit, 6)
            self._space.add_circle(self._placed(arc.center), radius, dxfattribs={"layer": layer})
        else:
            corners = [(*self._placed(side.start), side.bulge) for side in contour.sides]
            self._space.add_lwpolyline(corners, "xyb", close=True, dxfattribs={"layer": layer})

    def text(
        self, layer: str, words: str, middle: Point, height: float, turned: bool = False
    ) -> None:
        """One line. It must be inside something else that is drawn, for the extents to hold it."""
        from ezdxf.enums import TextEntityAlignment

        text = self._space.add_text(
            _CODES.sub(lambda code: _ESCAPED[code[0]], words),
            height=height / self._unit,
            rotation=90 if turned else 0,
            dxfattribs={"layer": layer},
        )
        text.set_placement(self._placed(middle), align=TextEntityAlignment.MIDDLE_CENTER)

    def contents(self) -> bytes:
        """The file, which opens with all of the drawing in view."""
        if self._low <= self._high:
            (left, bottom), (right, top) = self._placed(self._low), self._placed(self._high)
            low, high = (left, bottom, 0), (right, top, 0)
            self._space.reset_extents(low, high)
            # ezdxf copies these to the header, but not if a corner is the origin.
            self._drawing.header["$EXTMIN"], self._drawing.header["$EXTMAX"] = low, high
            middle = (left + right) / 2, (bottom + top) / 2
            self._drawing.set_modelspace_vport(1.2 * max(right - left, top - bottom), middle)
        # ezdxf gathers these from a set as it writes, so their order would follow the hash seed.
        classes = self._drawing.classes
        classes.add_required_classes(self._drawing.dxfversion)
        classes.classes = dict(sorted(classes.classes.items()))
        text = StringIO()
        self._drawing.write(text)
        return self._drawing.encode(text.getvalue())

    def _reach(self, points: Sequence[Point]) -> None:
        xs, ys = zip(*points, strict=True)
        self._low = min(self._low[0], *xs), min(self._low[1], *ys)
        self._high = max(self._high[0], *xs), max(self._high[1], *ys)

    def _placed(self, point: Point) -> Point:
        return round(point[0] / self._unit, 6) + 0.0, round(point[1] / self._unit, 6) + 0.0
