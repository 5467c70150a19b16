"""The tile schedule as rows, which the CSV file and the workbook share."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from tileprint.model.sites.finished import piece_groups
from tileprint.model.sites.paving import Paving
from tileprint.model.tile import TileShape, reference_square
from tileprint.renderers.protocol import PlanData
from tileprint.units import INCH

Value = int | float | str | None
SQUARES = 4
"""The index of the column that lists a tile's squares."""


def schedule_header(data: PlanData) -> list[str]:
    header = ["number", "row", "col", "shape", "squares"]
    if data.sizes:
        unit = unit_of(data)
        header += [f"from_top_{unit}", f"from_left_{unit}"]
        if isinstance(data.tiling, Paving):
            header += ["cut", "cut_share", f"cut_width_{unit}", f"cut_height_{unit}"]
            header += [f"cut_outline_{unit}"]
    return header


def schedule_rows(data: PlanData) -> Iterator[list[Value]]:
    """A row for each tile of the window. A whole tile of a site has None for its cut."""
    tiling, sizes = data.tiling, data.sizes

    @cache
    def distance(axis: int, index: int) -> float:
        if isinstance(tiling, Paving):
            return in_units(data, tiling.point((index, index))[1 - axis])
        assert sizes is not None
        return in_units(data, sizes.from_edges((index, index))[axis])

    cuts = _cuts(data, tiling) if sizes and isinstance(tiling, Paving) else None
    slugs = {shape: shape.slug for shape in TileShape}
    for tile in data.tiles():
        row, col = reference_square(tile)
        squares = " ".join([f"({r},{c})" for r, c in tile.cells])
        values: list[Value] = [tile.number, row, col, slugs[tile.shape], squares]
        if sizes:
            values += distance(0, row), distance(1, col)
        if cuts is not None:
            values += cuts.get(tile.number, [None] * 5)
        yield values


def unit_of(data: PlanData) -> str:
    return "in" if data.sizes and data.sizes.imperial else "mm"


def in_units(data: PlanData, mm: Fraction | float, places: int = 4) -> float:
    """A length in the user's units. A whole one is an `int`, to be written with no point."""
    # A saved plan keeps six places, and must round the same way.
    length = float(round(round(Fraction(mm), 5) / (INCH if unit_of(data) == "in" else 1), places))
    return int(length) if length.is_integer() else length


def _cuts(data: PlanData, paving: Paving) -> dict[int, list[Value]]:
    places = 3 if unit_of(data) == "in" else 2

    def outline(number: int) -> str:
        rings = (
            ", ".join(
                f"{in_units(data, x, places)} {in_units(data, y, places)}"
                for x, y in (*ring, ring[0])
            )
            for ring in paving.cuts[number]
        )
        return f"POLYGON (({'), ('.join(rings)}))"

    cuts: dict[int, list[Value]] = {}
    for group in piece_groups(paving, data.window):
        width, height = (in_units(data, mm, places) for mm in group.piece.size)
        share = round(group.piece.share, 3)
        cuts |= {n: [group.mark, share, width, height, outline(n)] for n in group.numbers}
    return cuts
