"""The ways to color tiles, each with the legend entries that explain it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from tileprint.drawing.color import gradient
from tileprint.model.neighbors import contrast_classes
from tileprint.model.paving import Paving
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
    fills: tuple[str, ...]
    shape: TileShape | None = None


@dataclass(frozen=True)
class Coloring:
    fill_of: Callable[[Tile], str]
    keys: tuple[ColorKey, ...]


def coloring_for(tiling: Tiling, look: Look) -> Coloring:
    """The look's coloring. Fillers have a color of their own, unless neighbors must differ."""
    usual = "cut" if isinstance(tiling, Paving) else "orientation"
    coloring = _COLORINGS[look.options.color_by or usual](tiling, look)
    fillers = tiling.counts()[TileShape.FILLER]
    if not fillers:
        return coloring
    fill, fill_of = look.theme.filler, coloring.fill_of
    keys = (*coloring.keys, ColorKey(look.say("legend.filler"), fillers, (fill,), TileShape.FILLER))
    if look.options.color_by == "contrast":
        return replace(coloring, keys=keys)
    return Coloring(lambda tile: fill if tile.shape is TileShape.FILLER else fill_of(tile), keys)


def _by_orientation(tiling: Tiling, look: Look) -> Coloring:
    fills = dict(zip(tiling.piece.shapes, look.theme.palette, strict=False))
    counts = tiling.counts()
    keys = (
        ColorKey(look.say(f"legend.{s.slug}"), counts[s], (fill,), s) for s, fill in fills.items()
    )
    return Coloring(lambda tile: fills[tile.shape], tuple(keys))


def _by_contrast(tiling: Tiling, look: Look) -> Coloring:
    palette = look.theme.palette
    class_of, classes = contrast_classes(tiling)
    strip = ColorKey(look.say("legend.contrast"), None, palette[:classes])
    return Coloring(lambda tile: palette[class_of(tile)], (_piece_key(tiling, look), strip))


def _by_level(tiling: Tiling, look: Look) -> Coloring:
    """A very deep recursion gives one color to its first levels, whose tiles are very few."""
    palette, levels, shape = look.theme.palette, tiling.levels or 0, tiling.piece.shapes[0]
    merged = max(1, levels - _LEVELS_NAMED + 1)
    roots = tiling.yard.hole_count
    keys = []
    for level in range(merged, levels + 1):
        count = (4**level - 1) // 3 if level == merged else 4 ** (level - 1)
        words = look.say("legend.levels" if level == merged > 1 else "legend.level", level=level)
        keys.append(ColorKey(words, roots * count, (palette[level - merged],), shape))
    return Coloring(lambda tile: palette[max(0, tiling.level_of(tile) - merged)], tuple(keys))


def _by_number(tiling: Tiling, look: Look) -> Coloring:
    first, count = tiling.start, len(tiling)
    fills = tuple(gradient(look.theme.heat, min(count, _HEAT_STEPS)))
    strip = ColorKey(look.say("legend.heat", first=first, last=first + count - 1), None, fills)
    keys = (_piece_key(tiling, look), strip) if count else (_piece_key(tiling, look),)
    return Coloring(lambda tile: fills[(tile.number - first) * len(fills) // count], keys)


def _by_cut(tiling: Tiling, look: Look) -> Coloring:
    assert isinstance(tiling, Paving)
    theme, cuts, shape = look.theme, tiling.cuts, tiling.piece.shapes[0]
    keys = (
        ColorKey(look.say("legend.whole"), len(tiling) - len(cuts), (theme.whole,), shape),
        ColorKey(look.say("legend.cut"), len(cuts), (theme.cut,), shape),
    )
    return Coloring(lambda tile: theme.cut if tile.number in cuts else theme.whole, keys)


def _plain(tiling: Tiling, look: Look) -> Coloring:
    return Coloring(lambda tile: look.theme.plain, (_piece_key(tiling, look),))


def _piece_key(tiling: Tiling, look: Look) -> ColorKey:
    count = len(tiling) - tiling.counts()[TileShape.FILLER]
    words = look.say(f"legend.{tiling.piece}")
    return ColorKey(words, count, (look.theme.plain,), tiling.piece.shapes[0])


_COLORINGS = {
    "orientation": _by_orientation,
    "contrast": _by_contrast,
    "level": _by_level,
    "number": _by_number,
    "cut": _by_cut,
    "none": _plain,
}
