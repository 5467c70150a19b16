"""The tiles at full size, for CAD. Outlines follow the middles of the joints."""

from collections.abc import Iterable
from io import StringIO
from threading import Lock
from typing import Any, BinaryIO

from tileprint.errors import OutputError
from tileprint.model.labels import labeler
from tileprint.model.outline import (
    LABEL_SPOTS,
    STATUE_MARK,
    TILE_OUTLINES,
    Line,
    outline_of,
    yard_outline,
)
from tileprint.model.tile import TileShape
from tileprint.progress import track
from tileprint.renderers.protocol import Document, PlanData
from tileprint.units import INCH

_EZDXF_OPTIONS = Lock()

# AutoCAD's numbers for colors and for units.
_LAYERS = {"TILES": 8, "LABELS": 7, "STATUES": 1, "BLOCKED": 9, "OUTLINE": 7}
_FILLER_COLOR = 30
_UNITLESS, _INCHES, _MILLIMETERS = 0, 1, 4
_LABEL_HEIGHT = 0.36
"""In squares."""


class DxfRenderer:
    description = "The tiles at full size, for CAD"
    suffixes = (".dxf",)
    takes = "tiling"

    def render(self, document: Document, out: BinaryIO) -> None:
        try:
            import ezdxf
        except ImportError:
            raise OutputError(
                "DXF needs the package ezdxf. Install tileprint with its 'dxf' extra, "
                "or run 'pip install ezdxf'."
            ) from None
        assert document.data is not None
        options: Any = ezdxf.options  # type: ignore[attr-defined]
        with _EZDXF_OPTIONS:
            was_fixed = options.write_fixed_meta_data_for_testing
            options.write_fixed_meta_data_for_testing = True  # No clock, and no random ids.
            try:
                out.write(_Drafter(document.data).finished())
            finally:
                options.write_fixed_meta_data_for_testing = was_fixed


class _Drafter:
    """CAD's y runs upward, so the origin is the bottom left corner, border included."""

    def __init__(self, data: PlanData):
        from ezdxf.filemanagement import new

        self._data, sizes = data, data.sizes
        self._cell, self._top, self._left, units = 1.0, 0.0, 0.0, _UNITLESS
        if sizes:
            unit, units = (INCH, _INCHES) if sizes.imperial else (1, _MILLIMETERS)
            self._cell, self._top, self._left = (
                float(mm / unit) for mm in (sizes.cell, *sizes.border)
            )
        self._drawing = new("R2010", units=units)
        self._space = self._drawing.modelspace()
        for name, color in _LAYERS.items():
            self._drawing.layers.add(name, color=color)

    def finished(self) -> bytes:
        self._add_tiles()
        self._add_ground()
        box = self._data.window
        center = self._point((box.top + box.rows / 2, box.left + box.cols / 2))
        self._drawing.set_modelspace_vport(1.2 * max(box.rows, box.cols) * self._cell, center)
        # ezdxf gathers these from a set as it writes, so their order would follow the hash seed.
        classes = self._drawing.classes
        classes.add_required_classes(self._drawing.dxfversion)
        classes.classes = dict(sorted(classes.classes.items()))
        text = StringIO()
        self._drawing.write(text)
        return self._drawing.encode(text.getvalue())

    def _add_tiles(self) -> None:
        from ezdxf.enums import TextEntityAlignment

        tiling = self._data.tiling
        label, tiles = labeler(self._data.labels, tiling.start), tiling.tiles_in(self._data.window)
        for number, top, left, shape in track("Drawing", tiles, len(tiles)):
            corners = [(top + row, left + col) for row, col in TILE_OUTLINES[shape]]
            polyline = self._polyline("TILES", corners)
            if shape is TileShape.FILLER:
                polyline.dxf.color = _FILLER_COLOR
            if words := label(number):
                room = 0.9 if shape is TileShape.FILLER else 1.8
                text = self._space.add_text(
                    words,
                    height=min(_LABEL_HEIGHT, room / len(words)) * self._cell,
                    rotation=90 if shape is TileShape.VERTICAL else 0,
                    dxfattribs={"layer": "LABELS"},
                )
                spot = self._point((top + LABEL_SPOTS[shape][0], left + LABEL_SPOTS[shape][1]))
                text.set_placement(spot, align=TextEntityAlignment.MIDDLE_CENTER)

    def _add_ground(self) -> None:
        yard, box = self._data.tiling.yard, self._data.window
        for row, col in box.select(yard.statues):
            self._lines("STATUES", outline_of([(row, col)]))
            self._polyline("STATUES", [(row + down, col + right) for down, right in STATUE_MARK])
        self._lines("BLOCKED", outline_of(box.select(yard.blocked)))
        self._lines("OUTLINE", yard_outline(yard, box))
        if self._top or self._left:
            right, top = self._point((0, yard.cols))
            right, top = right + self._left, top + self._top
            corners = [(0, 0), (0, top), (right, top), (right, 0)]
            self._space.add_lwpolyline(corners, close=True, dxfattribs={"layer": "OUTLINE"})

    def _lines(self, layer: str, lines: Iterable[Line]) -> None:
        for corners in lines:
            closed = corners[0] == corners[-1]
            self._polyline(layer, corners[:-1] if closed else corners, closed)

    def _polyline(
        self, layer: str, corners: Iterable[tuple[float, float]], closed: bool = True
    ) -> Any:
        points = map(self._point, corners)
        return self._space.add_lwpolyline(points, close=closed, dxfattribs={"layer": layer})

    def _point(self, corner: tuple[float, float]) -> tuple[float, float]:
        rows_below = self._data.tiling.yard.rows - corner[0]
        x, y = self._left + corner[1] * self._cell, self._top + rows_below * self._cell
        return round(x, 6), round(y, 6)
