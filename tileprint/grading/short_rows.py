"""Find a row that was typed shorter than the rest, so that its end is not taken for statues."""

from statistics import mode

from tileprint.errors import counted
from tileprint.grading.grid import Spacing
from tileprint.grading.readings import Reading


def uneven_row(reading: Reading) -> str | None:
    """A sentence on the first row of an odd length, if any row stops short of the right edge."""
    grid, lines = reading.likeliest, reading.lines
    box = grid.written_box()
    if len(lines) != grid.box.rows:
        lines = [line for line in lines if line.text]
    has_lines = len(lines) == grid.box.rows
    longest = max((len(line.text) for line in lines), default=0)

    def width(row: int) -> int:
        if has_lines and grid.spacing is not Spacing.SEPARATED:
            line = lines[row]
            if line.end_blanks and len(line.text) + line.end_blanks >= longest:  # Typed statues.
                return box.cols
        return min(grid.widths[row], box.right) - box.left

    def place(row: int) -> str:
        is_own_line = has_lines and lines[0].number != lines[-1].number
        return f"line {lines[row].number}" if is_own_line else f"row {row}"

    widths = {row: width(row) for row in range(box.top, box.bottom) if grid.widths[row]}
    if len(set(widths.values())) < 2:
        return None
    usual = mode(widths.values())
    odd = next(row for row in widths if widths[row] != usual)
    other = next(row for row in widths if widths[row] == usual)
    squares = counted(max(widths[odd], 0), "square")
    return f"{place(odd).capitalize()} has {squares}, but {place(other)} has {usual:,}."
