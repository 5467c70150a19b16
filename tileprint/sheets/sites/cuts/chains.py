"""Draw chains of sizes. Lines end at the chain and words stand beyond it, so they never meet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tileprint.drawing.color import mixed
from tileprint.drawing.shapes import Point, Shape, line
from tileprint.model.sizes import Sizes
from tileprint.sheets.picture.look import FINE, MEDIUM, Look
from tileprint.sheets.sites.cuts.marking import Chain

MARGIN = 8.2
"""The room that chains take on each side of a tile."""

_OFFSET = 2.8
"""From the tile to the chain's line."""
_CLEAR = 0.7
_SLASH = 0.6
_HAIR, _FADE = 0.1, 0.4
"""Lines that cross the tile are thin and pale, so that none is taken for an edge."""
_WORDS = 5.1
"""From the tile to the middle of the words."""
_LIFT = 1.3
"""Words that had to move along stand this much farther out, at the end of a leader."""
_BETWEEN = 0.5
_OVERHANG = 3.2
"""Words may pass the tile's ends by this much, and stay clear of the next chain's."""


@dataclass(frozen=True)
class DrawnChain:
    """A chain beside a tile whose top left is at 0, 0."""

    look: Look
    sizes: Sizes
    chain: Chain
    tile: Point
    """Its real width and height."""
    scale: float

    @property
    def fits(self) -> bool:
        return sum(self._widths) <= self._length + 2 * _OVERHANG

    def shapes(self) -> Iterator[Shape]:
        theme, (axis, stops) = self.look.theme, (self.chain.axis, self.chain.stops)
        first, last = (stop.at / self.scale for stop in (stops[0], stops[-1]))
        yield line(self._at(first, _OFFSET), self._at(last, _OFFSET), theme.muted, FINE)
        faint = mixed(theme.muted, theme.background, _FADE)
        for at, point in stops:
            along, depth = at / self.scale, 0.0
            if point:
                across = point[1 - axis]
                depth = (self.tile[1 - axis] - across if self.chain.is_far else across) / self.scale
            if depth > _CLEAR:
                yield line(self._at(along, _CLEAR - depth), self._at(along, _CLEAR), faint, _HAIR)
            yield line(
                self._at(along, _CLEAR), self._at(along, _OFFSET + _SLASH), theme.muted, FINE
            )
            x, y = self._at(along, _OFFSET)
            yield line((x - _SLASH, y + _SLASH), (x + _SLASH, y - _SLASH), theme.ink, MEDIUM)
        yield from self._lettering()

    def _lettering(self) -> Iterator[Shape]:
        look, sizes = self.look, self.chain.sizes
        middles = [(size.start + size.end) / 2 / self.scale for size in sizes]
        spots = _spread(middles, self._widths, -_OVERHANG, self._length + _OVERHANG)
        strays = [
            abs(spot - middle) > max((size.end - size.start) / 2 / self.scale, _SLASH)
            for size, middle, spot in zip(sizes, middles, spots, strict=True)
        ]
        out = _WORDS + _LIFT * any(strays)
        for index, (size, words) in enumerate(zip(sizes, self._words, strict=True)):
            pen = look.small_pen if size.is_finished else look.caption_pen
            yield pen.text(*self._at(spots[index], out), words, "middle", bool(self.chain.axis))
            if strays[index]:
                ends = self._at(middles[index], _OFFSET), self._at(spots[index], _WORDS - 0.5)
                yield line(*ends, look.theme.muted, FINE)

    def _at(self, along: float, out: float) -> Point:
        axis = self.chain.axis
        across = self.tile[1 - axis] / self.scale + out if self.chain.is_far else -out
        return (across, along) if axis else (along, across)

    @property
    def _length(self) -> float:
        return self.tile[self.chain.axis] / self.scale

    @cached_property
    def _words(self) -> list[str]:
        return [
            ("{}" if is_finished else "({})").format(self.sizes.on_tile(end - start))
            for start, end, is_finished in self.chain.sizes
        ]

    @cached_property
    def _widths(self) -> list[float]:
        return [self.look.small_pen.width(words) + _BETWEEN for words in self._words]


def _spread(
    wanted: Sequence[float], widths: Sequence[float], low: float, high: float
) -> list[float]:
    """Middles near the `wanted` ones, for items that keep their order and do not overlap."""

    def start(run: range) -> float:
        starts = [wanted[i] - sum(widths[run.start : i]) - widths[i] / 2 for i in run]
        return max(low, min(sum(starts) / len(run), high - width(run)))

    def width(run: range) -> float:
        return sum(widths[run.start : run.stop])

    runs: list[range] = []
    for index in range(len(wanted)):
        run = range(index, index + 1)
        while runs and start(runs[-1]) + width(runs[-1]) > start(run):
            run = range(runs.pop().start, run.stop)
        runs.append(run)
    return [start(run) + sum(widths[run.start : i]) + widths[i] / 2 for run in runs for i in run]
