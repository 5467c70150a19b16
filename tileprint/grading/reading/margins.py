"""Settle where a typed grid begins and ends: blanks around it are margin, or they are statues."""

from collections.abc import Collection, Iterable
from itertools import count, product

from tileprint.grading.reading.grid import BLANK, Grid, Spacing, check_area
from tileprint.model.yard import Box, Square, Yard


def cropped_to_yard(grid: Grid, yard: Yard) -> Grid | None:
    """Return the grid with exactly the yard's rows and columns, or None if it has another size."""
    if grid.box == yard.box:
        return grid
    written = grid.written_box()
    for holes in (yard.statues, tuple(yard.holes())):
        core = yard.box.trimmed(set(holes))
        if (written.rows, written.cols) == (core.rows, core.cols):
            corner = (written.top - core.top, written.left - core.left)
            return grid.cropped(Box(*corner, yard.rows, yard.cols))
    if (written.rows, written.cols) == (yard.rows, yard.cols):
        return grid.cropped(written)
    inner = _inside_border(grid, written)
    return grid.cropped(inner) if (inner.rows, inner.cols) == (yard.rows, yard.cols) else None


def _inside_border(grid: Grid, box: Box) -> Box:
    """Return `box` less each pair of opposite sides that is drawn in one symbol, such as ``#``."""

    def is_border(squares: Iterable[Square]) -> bool:
        marks = {grid[square] for square in squares}
        return len(marks) == 1 and not any(map(str.isalnum, marks.pop()))

    if is_border(product((box.top, box.bottom - 1), range(box.left, box.right))):
        box = Box(box.top + 1, box.left, box.rows - 2, box.cols)
    if is_border(product(range(box.top, box.bottom), (box.left, box.right - 1))):
        box = Box(box.top, box.left + 1, box.rows, box.cols - 2)
    return box


def cropped_to_statues(grid: Grid, statues: Collection[Square]) -> Grid:
    """Return the grid less its margin. An outer row or column that is wholly `statues` stays."""
    box = grid.written_box()
    # One empty row or column may come from a trailing separator. More than one are a part of the
    # yard that was left undone.
    margin = max(grid.box.rows - box.rows, grid.box.cols - box.cols)
    if box.area and grid.spacing is Spacing.SPELLED:
        return grid
    if grid.spacing is Spacing.SEPARATED and margin > 1:
        return grid

    def full_rows(start: int, cols: range) -> int:
        return next(n for n in count() if not all((start + n, col) in statues for col in cols))

    def full_cols(start: int, rows: range) -> int:
        return next(n for n in count() if not all((row, start + n) in statues for row in rows))

    if not box.area:
        return grid.cropped(box)
    above = min(box.top, full_rows(0, range(box.cols)))
    before = min(box.left, full_cols(0, range(above + box.rows)))
    rows, cols = above + box.rows, before + box.cols
    rows += full_rows(rows, range(cols))
    cols += full_cols(cols, range(rows))
    return grid.cropped(Box(box.top - above, box.left - before, rows, cols))


def cropped_to_plan(grid: Grid, name: str) -> tuple[Grid, tuple[str, ...]]:
    """Return a plan's grid less its margin, and a remark if the margin may be bare squares.

    A plan may be unfinished, so a row of empty cells is kept if other cells are empty too.
    """
    cropped = cropped_to_statues(grid, ())
    check_area(cropped.box, name)
    written = grid.written_box()
    if grid.spacing is not Spacing.SEPARATED or written == grid.box or not written.area:
        return cropped, ()
    has_bare = sum(row.count(BLANK) for row in grid.cropped(written).labels) > 1
    has_empty_row = written.rows < grid.box.rows
    if has_empty_row and (has_bare or written.cols < grid.box.cols):
        return grid, ()
    if cropped.box == grid.box:
        doubt = "The empty cells at the edge were read as part of the yard. If not, remove them."
        return grid, () if has_bare else (doubt,)
    if not (has_empty_row or has_bare):  # Each line only ends in a separator.
        return cropped, ()
    remark = (
        f"An empty {'row' if has_empty_row else 'column'} was left out, so the yard is "
        f"{cropped.box.rows}x{cropped.box.cols}. If it is bare squares, write . on them."
    )
    return cropped, (remark,)
