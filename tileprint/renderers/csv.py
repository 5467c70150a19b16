"""The tile schedule, for a spreadsheet."""

import csv
from functools import cache
from io import StringIO
from typing import BinaryIO

from tileprint.model.tile import Tile, TileShape
from tileprint.model.yard import Square
from tileprint.renderers.protocol import Document
from tileprint.units import INCH, decimal


class CsvRenderer:
    description = "The tile schedule, a row for each tile"
    suffixes = (".csv",)
    takes = "tiling"

    def render(self, document: Document, out: BinaryIO) -> None:
        data = document.data
        assert data is not None
        sizes, text = data.sizes, StringIO()
        header = ["number", "row", "col", "shape", "squares"]
        if sizes:
            header += [
                f"from_{edge}_{'in' if sizes.imperial else 'mm'}" for edge in ("top", "left")
            ]

        @cache
        def distance(axis: int, index: int) -> str:
            assert sizes is not None
            mm = sizes.from_edges((index, index))[axis]
            return decimal(mm / INCH if sizes.imperial else mm, 4)

        writer = csv.writer(text)
        writer.writerow(header)
        slugs = {shape: shape.slug for shape in TileShape}
        for tile in data.tiling.tiles_in(data.window):
            row, col = _reference_square(tile)
            # Brackets keep a spreadsheet from reading a filler's one square as a number.
            squares = " ".join([f"({r},{c})" for r, c in tile.cells])
            distances = (distance(0, row), distance(1, col)) if sizes else ()
            writer.writerow((tile.number, row, col, slugs[tile.shape], squares, *distances))
        out.write(text.getvalue().encode())


def _reference_square(tile: Tile) -> Square:
    """An L's corner square, which is opposite its notch, or another piece's first."""
    if tile.shape > TileShape.NOTCH_BOTTOM_RIGHT:
        return tile.top, tile.left
    down, right = divmod(TileShape.NOTCH_BOTTOM_RIGHT - tile.shape, 2)
    return tile.top + down, tile.left + right
