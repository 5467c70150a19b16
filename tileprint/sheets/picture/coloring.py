"""The ways to color tiles, each with the legend entries that explain it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial

from tileprint.drawing.color import gradient
from tileprint.model.neighbors import contrast_classes
from tileprint.model.tile import Tile, TileShape
from tileprint.model.tiling import Tiling
from tileprint.sheets.picture.look import Look

_HEAT_STEPS = 12
_LEVELS_NAMED = 10


@dataclass(frozen=True)
class ColorKey:
    """One line of a legend: a tile of `shape` in one fill, or with no shape a strip of fills."""

    words: str
    count: int | None
    """In the whole tiling."""
    fills: tuple[str, ...]
    shape: TileShape | None = None
    stands_for: Callable[[Tile], bool] = lambda tile: True


@dataclass(frozen=True)
class Coloring:
    fill_of: Callable[[Tile], str]
    keys: tuple[ColorKey, ...]


def coloring_for(tiling: Tiling, look: Look, usual: str, cuts: Collection[int]) -> Coloring:
    """Return the look's coloring, else the `usual` one. `cuts` has the cut tiles' numbers.

    Fillers have a color of their own, unless neighbors must differ.
    """
    name = look.options.color_by or usual
    coloring = _by_cut(cuts, tiling, look) if name == "cut" else _COLORINGS[name](tiling, look)
    fillers = tiling.counts()[TileShape.FILLER]
    if not fillers:
        return coloring
    fill, fill_of, is_filler = look.theme.filler, coloring.fill_of, _has(TileShape.FILLER)
    if look.options.color_by == "contrast":
        fill = fill_of(next(filter(is_filler, tiling)))
    else:
        coloring = replace(coloring, fill_of=lambda t: fill if is_filler(t) else fill_of(t))
    key = ColorKey(look.say("legend.filler"), fillers, (fill,), TileShape.FILLER, is_filler)
    return replace(coloring, keys=(*coloring.keys, key))


def _by_orientation(tiling: Tiling, look: Look) -> Coloring:
    fills = dict(zip(tiling.piece.shapes, look.theme.palette, strict=False))
    counts = tiling.counts()
    keys = (
        ColorKey(look.say(f"legend.{shape.slug}"), counts[shape], (fill,), shape, _has(shape))
        for shape, fill in fills.items()
    )
    return Coloring(lambda tile: fills[tile.shape], tuple(keys))


def _by_contrast(tiling: Tiling, look: Look) -> Coloring:
    palette = look.theme.palette
    class_of, classes = contrast_classes(tiling)
    strip = ColorKey(look.say("legend.contrast"), None, palette[:classes])
    keys = _piece_key(tiling, look, palette[0]), strip
    return Coloring(lambda tile: palette[class_of(tile)], keys)


def _by_level(tiling: Tiling, look: Look) -> Coloring:
    """A very deep recursion gives one color to its first levels, whose tiles are very few."""
    palette, levels, shape = look.theme.palette, tiling.levels or 0, tiling.piece.shapes[0]
    merged = max(1, levels - _LEVELS_NAMED + 1)
    roots = tiling.yard.hole_count

    def is_at(level: int, tile: Tile) -> bool:
        return max(tiling.level_of(tile), merged) == level

    keys = []
    for level in range(merged, levels + 1):
        count = (4**level - 1) // 3 if level == merged else 4 ** (level - 1)
        words = look.say("legend.levels" if level == merged > 1 else "legend.level", level=level)
        fills = (palette[level - merged],)
        keys.append(ColorKey(words, roots * count, fills, shape, partial(is_at, level)))
    return Coloring(lambda tile: palette[max(0, tiling.level_of(tile) - merged)], tuple(keys))


def _by_number(tiling: Tiling, look: Look) -> Coloring:
    first, count = tiling.start, max(1, tiling.last + 1 - tiling.start)
    fills = tuple(gradient(look.theme.heat, min(count, _HEAT_STEPS)))
    strip = ColorKey(look.say("legend.heat", first=first, last=tiling.last), None, fills)
    keys = _piece_key(tiling, look, fills[0]), strip
    return Coloring(lambda tile: fills[(tile.number - first) * len(fills) // count], keys)


def _by_cut(cuts: Collection[int], tiling: Tiling, look: Look) -> Coloring:
    theme, shape = look.theme, tiling.piece.shapes[0]
    whole = ColorKey(look.say("legend.whole"), len(tiling) - len(cuts), (theme.whole,), shape)
    keys = (
        replace(whole, stands_for=lambda tile: tile.number not in cuts),
        ColorKey(
            look.say("legend.cut"), len(cuts), (theme.cut,), shape, lambda t: t.number in cuts
        ),
    )
    return Coloring(lambda tile: theme.cut if tile.number in cuts else theme.whole, keys)


def _plain(tiling: Tiling, look: Look) -> Coloring:
    return Coloring(lambda tile: look.theme.plain, (_piece_key(tiling, look, look.theme.plain),))


def _piece_key(tiling: Tiling, look: Look, fill: str) -> ColorKey:
    count = len(tiling) - tiling.counts()[TileShape.FILLER]
    words, shapes = look.say(f"legend.{tiling.piece}"), tiling.piece.shapes
    return ColorKey(words, count, (fill,), shapes[0], _has(*shapes))


def _has(*shapes: TileShape) -> Callable[[Tile], bool]:
    return lambda tile: tile.shape in shapes


_COLORINGS = {
    "orientation": _by_orientation,
    "contrast": _by_contrast,
    "level": _by_level,
    "number": _by_number,
    "none": _plain,
}
