"""How a yard is divided among detail sheets."""

from dataclasses import dataclass

from tileprint.model.yard import Box

FIRST_DETAIL = 2
"""Sheet 1 is the overview."""


@dataclass(frozen=True)
class Division:
    """`box`, cut evenly into `down` by `across` parts, numbered in reading order."""

    box: Box
    down: int
    across: int

    @classmethod
    def into_parts(cls, box: Box, most_rows: int, most_cols: int) -> "Division":
        """The fewest parts that are no larger than the given size."""
        return cls(box, -(-box.rows // most_rows), -(-box.cols // most_cols))

    @property
    def sheets(self) -> int:
        """The number of sheets, the overview included."""
        return self.down * self.across + 1

    @property
    def details(self) -> range:
        """The numbers of the detail sheets."""
        return range(FIRST_DETAIL, self.sheets + 1)

    @property
    def largest(self) -> tuple[int, int]:
        """The rows and columns of the largest part."""
        return -(-self.box.rows // self.down), -(-self.box.cols // self.across)

    def place(self, sheet: int) -> tuple[int, int]:
        """Where a sheet is in the grid of sheets: down, and across."""
        return divmod(sheet - FIRST_DETAIL, self.across)

    def part(self, sheet: int) -> Box:
        down, across = self.place(sheet)
        top, bottom = (self.box.rows * edge // self.down for edge in (down, down + 1))
        left, right = (self.box.cols * edge // self.across for edge in (across, across + 1))
        return Box(self.box.top + top, self.box.left + left, bottom - top, right - left)

    def neighbors(self, sheet: int) -> tuple[int | None, int | None, int | None, int | None]:
        """The sheets to the left, above, to the right and below."""
        down, across = self.place(sheet)
        return (
            sheet - 1 if across else None,
            sheet - self.across if down else None,
            sheet + 1 if across + 1 < self.across else None,
            sheet + self.across if down + 1 < self.down else None,
        )
