"""Where a length is written along its dimension line. Points are complex numbers."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

import shapely

from tileprint.drawing.pen import Pen
from tileprint.sheets.picture.dimensions import CLEAR, SLASH, TEXT_RISE
from tileprint.sheets.picture.look import FINE
from tileprint.sheets.sites.notation import Notation, Words, along
from tileprint.sheets.sites.shapes import strokes, text_box

_RISES = (1, -1, 2.7, 4.4, 6.1)
"""From a dimension line to its text, in multiples of the usual distance."""
_SHIFTS = (0, 0.5, -0.5, 0.75, -0.75, 1, -1)
"""Along the line, as shares of the room that the text has."""
_ASIDE = (0, 0.5, 1, 1.5, 2, 2.5, 3, 4)
"""For a text with a leader, in halves of its width. All go one way, so leaders keep their order."""
_LEADER_GAP = 0.5


class Span(NamedTuple):
    pen: Pen
    words: str
    start: complex
    end: complex

    @property
    def middle(self) -> complex:
        return (self.start + self.end) / 2

    @property
    def way(self) -> complex:
        return (self.end - self.start) / abs(self.end - self.start)

    @property
    def half(self) -> float:
        """Of the width of the words."""
        return self.pen.font.width(self.words, self.pen.size) / 2

    @property
    def past(self) -> float:
        """The shift that takes the words past an end."""
        return abs(self.end - self.middle) + self.half + CLEAR

    def places(self) -> Iterator[Words]:
        """Above the line as it is read, else below it, and for a short one past its ends."""
        slack = abs(self.end - self.middle) - self.half
        shifts = [slack * by for by in _SHIFTS] if slack > SLASH else [0, -self.past, self.past]
        return (self.at(rise, shift) for rise, shift in product(_RISES, shifts))

    def at(self, rise: float, shift: float) -> Words:
        way = self.way
        up = way * (-1j if (round(way.real, 6), -way.imag) > (0, 0) else 1j)
        return along(self.pen, self.words, self.middle + way * shift + up * TEXT_RISE * rise, way)


def write_row(notation: Notation, pen: Pen, row: Sequence[str], points: Sequence[complex]) -> None:
    """A length that overruns its span would pass for a neighbor's.

    So it stands past an end of the row, or else above the row with a leader.
    """
    spans = [Span(pen, words, *ends) for words, ends in zip(row, pairwise(points), strict=True)]
    tight, leaders = [], []
    for span in spans:
        shifts = [0, *[-span.past] * (span is spans[0]), *[span.past] * (span is spans[-1])]
        if not notation.write(span.at(1, shift) for shift in shifts):
            tight.append(span)
    for span in tight:
        places = (span.at(rise, span.half * by) for rise, by in product(_RISES[2:], _ASIDE))
        if text := notation.write(places):
            middle = shapely.Point(span.middle.real, span.middle.imag)
            leaders.append(shapely.shortest_line(middle, text_box(text, pen.font, _LEADER_GAP)))
    notation.add(*strokes(shapely.MultiLineString(leaders), pen.color, FINE))
