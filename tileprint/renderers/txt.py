"""The map as plain text."""

from typing import BinaryIO

from tileprint.model.labels import labeler
from tileprint.model.tiling import NO_TILE
from tileprint.renderers.protocol import Document, PlanData


class TxtRenderer:
    description = "Each square's label, as text"
    suffixes = (".txt",)
    takes = "tiling"

    def render(self, document: Document, out: BinaryIO) -> None:
        assert document.data is not None
        out.write(text_map(document.data).encode())


def text_map(data: PlanData) -> str:
    gap = " " if data.labels == "numbers" else ""
    return "".join(f"{gap.join(row)}\n" for row in square_labels(data))


def square_labels(data: PlanData) -> list[list[str]]:
    """Each square of the window, all of one width. Without labels, this is the yard's map."""
    tiling, box = data.tiling, data.window
    label, grid = labeler(data.labels, tiling.start), tiling.grid(box)
    names = {number: label(number) or "." for row in grid for number in row} | {NO_TILE: "#"}
    width = max(map(len, names.values()))
    names = {number: name.rjust(width) for number, name in names.items()}
    rows = [[names[number] for number in row] for row in grid]
    for row, col in box.select(tiling.yard.statues):
        rows[row - box.top][col - box.left] = (" " if data.labels == "letters" else "S").rjust(
            width
        )
    return rows
