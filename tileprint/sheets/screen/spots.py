"""What there is to say of each tile: its turn, its place, and its distance from the edges."""

from collections.abc import Sequence
from functools import cache

from tileprint.drawing.screen import Line, Spot
from tileprint.drawing.shapes import Point
from tileprint.model.outline import TILE_OUTLINES
from tileprint.model.tile import Tile, TileShape, reference_square
from tileprint.sheets.picture.coloring import ColorKey
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.swatches import tile_swatch
from tileprint.sheets.picture.view import View

_AXES = ("row", "from-top"), ("column", "from-left")


def spots_of(plan: StyledPlan, view: View, origin: Point, tiles: Sequence[Tile]) -> list[Spot]:
    """A tile is located as in the schedule: by the top left corner of its reference square."""
    look, sizes, pitch = plan.look, view.sizes, view.pitch
    label = plan.labels.text if plan.labels else str

    @cache
    def turn(shape: TileShape, fill: str) -> Line:
        swatch = tile_swatch(look, ColorKey("", None, (fill,), shape))
        return Line(look.say(f"legend.{shape.slug}"), picture=swatch)

    @cache
    def place(axis: int, index: int) -> list[Line]:
        counted, measured = (look.say(f"screen.{key}") for key in _AXES[axis])
        lines = [Line(counted, str(index))] if plan.has_rulers else []
        if sizes:
            lines.append(Line(measured, sizes.format(sizes.from_edges((index, index))[axis])))
        return lines

    @cache
    def rings(shape: TileShape) -> tuple[tuple[Point, ...]]:
        top, left = reference_square(Tile(0, 0, 0, shape))
        return (tuple(((c - left) * pitch, (r - top) * pitch) for r, c in TILE_OUTLINES[shape]),)

    def spot(tile: Tile) -> Spot:
        row, col = reference_square(tile)
        x, y = view.point((row, col))
        facts = [turn(tile.shape, plan.coloring.fill_of(tile))]
        facts += [line for pair in zip(place(0, row), place(1, col), strict=True) for line in pair]
        at = x + origin[0], y + origin[1]
        return Spot(tile.number, label(tile.number), at, rings(tile.shape), facts)

    return plan.measured_spots(list(map(spot, tiles)), pitch)
