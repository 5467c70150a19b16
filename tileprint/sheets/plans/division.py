"""How a yard is divided among detail sheets."""

from itertools import product

from tileprint.model.yard import Box, Yard

FIRST_DETAIL = 2
"""The number of the first detail sheet. Sheet 1 is the overview."""

Place = tuple[int, int]
"""A row and a column in the grid of sheets."""


class Division:
    """An even division of `box` into the fewest parts of at most `rows` by `cols` squares.

    Each part with some of the yard in it is a sheet. The sheets are numbered in reading order.
    """

    def __init__(self, yard: Yard, box: Box, rows: int, cols: int):
        self.box = box
        self.down, self.across = -(-box.rows // rows), -(-box.cols // cols)
        every = product(range(self.down), range(self.across))
        kept = [p for p in every if not yard.outside or yard.reaches_into(self.part_at(p))]
        self._places = kept or [(0, 0)]  # A map may be all outside.
        self._numbers = {place: sheet for sheet, place in enumerate(self._places, FIRST_DETAIL)}

    @property
    def sheets(self) -> int:
        """The number of sheets, the overview included."""
        return len(self._places) + 1

    @property
    def details(self) -> range:
        """The numbers of the detail sheets."""
        return range(FIRST_DETAIL, self.sheets + 1)

    @property
    def largest(self) -> tuple[int, int]:
        """The rows and columns of the largest part."""
        return -(-self.box.rows // self.down), -(-self.box.cols // self.across)

    def place(self, sheet: int) -> Place:
        return self._places[sheet - FIRST_DETAIL]

    def sheet_at(self, place: Place) -> int | None:
        return self._numbers.get(place)

    def part(self, sheet: int) -> Box:
        return self.part_at(self.place(sheet))

    def part_at(self, place: Place) -> Box:
        top, bottom = (self.box.rows * (place[0] + edge) // self.down for edge in (0, 1))
        left, right = (self.box.cols * (place[1] + edge) // self.across for edge in (0, 1))
        return Box(self.box.top + top, self.box.left + left, bottom - top, right - left)

    def neighbors(self, sheet: int) -> list[int | None]:
        """List the numbers of the sheets to the left, above, to the right and below, or None."""
        down, across = self.place(sheet)
        steps = ((0, -1), (-1, 0), (0, 1), (1, 0))
        return [self.sheet_at((down + rows, across + cols)) for rows, cols in steps]
