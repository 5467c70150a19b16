"""Marks that point something out: shaded squares, outlined blocks, the squares inside tiles."""

from collections.abc import Iterable, Iterator, Sequence

from tileprint.drawing.color import mixed
from tileprint.drawing.shapes import Shape, Stamps, line, rectangle
from tileprint.drawing.theme import Theme
from tileprint.model.outline import LABEL_SPOTS
from tileprint.model.tile import OFFSETS, TileShape
from tileprint.model.yard import Box, Square
from tileprint.sheets.picture.scene import Layer, Scene
from tileprint.sheets.picture.tiles import label_spots
from tileprint.sheets.picture.view import View

_SHADE = 0.3
_QUADRANT_TINTS = slice(4, 8)
"""The part of the palette that no tile uses when tiles are colored by orientation."""
_PALE = 0.45
_OUTLINE_WEIGHT = 1.6
_LEAST_OUTLINE = 0.6
_SEAM = 0.5


def shade_color(theme: Theme) -> str:
    return mixed(theme.background, theme.muted, _SHADE)


def quadrant_colors(theme: Theme) -> list[str]:
    return [mixed(color, theme.background, _PALE) for color in theme.palette[_QUADRANT_TINTS]]


def draw_shade(
    scene: Scene, squares: Iterable[Square], color: str | None = None
) -> Iterator[Shape]:
    view = scene.view
    square = rectangle(0, 0, view.pitch, view.pitch, color or shade_color(scene.look.theme))
    yield Stamps(square, [view.point(each) for each in squares if view.box.holds(each)])


def draw_chessboard(scene: Scene) -> Iterator[Shape]:
    """Shade the yard like a chessboard, with a light square at the top left.

    The light squares are painted too, so that they are light on a transparent page.
    """
    theme = scene.look.theme
    for parity, color in enumerate((theme.background, shade_color(theme))):
        squares = (square for square in _inside(scene) if sum(square) % 2 == parity)
        yield from draw_shade(scene, squares, color)


def draw_quadrants(scene: Scene) -> Iterator[Shape]:
    yard = scene.view.yard
    quadrants: list[list[Square]] = [[], [], [], []]
    for row, col in _inside(scene):
        quadrants[2 * (row >= yard.rows // 2) + (col >= yard.cols // 2)].append((row, col))
    for squares, color in zip(quadrants, quadrant_colors(scene.look.theme), strict=True):
        yield from draw_shade(scene, squares, color)


def outline_width(scene: Scene) -> float:
    return max(scene.view.outline_width * _OUTLINE_WEIGHT, _LEAST_OUTLINE)


def draw_outlines(scene: Scene, boxes: Sequence[Box]) -> Iterator[Shape]:
    """Draw a heavy line round each box, with a break wherever a label lies across the line."""
    view, width, color = scene.view, outline_width(scene), scene.look.theme.accent
    labels, gap = label_spots(scene.labeled_tiles()), _label_gap(scene.layers, view)
    for box in (each.overlap(view.box) for each in boxes):
        rows, cols = range(box.top, box.bottom), range(box.left, box.right)
        for col in (box.left, box.right) if box.area else ():
            breaks = [row + 0.5 for row in rows if (row + 0.5, col) in labels]
            for top, bottom in _between(rows, breaks, gap):
                yield line(view.point((top, col)), view.point((bottom, col)), color, width)
        for row in (box.top, box.bottom) if box.area else ():
            breaks = [col + 0.5 for col in cols if (row, col + 0.5) in labels]
            for left, right in _between(cols, breaks, gap, width / 2 / view.pitch):
                yield line(view.point((row, left)), view.point((row, right)), color, width)


def draw_seams(scene: Scene) -> Iterable[Shape]:
    """Draw lines between each tile's squares, finer and paler than joints, and clear of labels."""
    view, theme, shapes = scene.view, scene.look.theme, []
    width, reach = view.line_width / 2, 0.5 - view.outline_width / 2 / view.pitch
    for layer in scene.layers:
        color, half = mixed(layer.style.line, theme.background, _SEAM), _label_gap([layer], view)
        for shape in TileShape:
            offsets = [view.point(tile[1:3]) for tile in layer.tiles if tile.shape is shape]
            for ends in _seams(shape, reach, half) if offsets else ():
                start, end = ((col * view.pitch, row * view.pitch) for row, col in ends)
                shapes.append(Stamps(line(start, end, color, width), offsets))
    return scene.on_ground(shapes)


def _seams(shape: TileShape, reach: float, gap: float) -> Iterator[list[tuple[float, float]]]:
    """Yield the two ends of each seam between a tile's squares, as ``(row, col)``.

    A seam runs `reach` each way from its middle. A seam under the label is yielded in two parts,
    which stop `gap` short of the middle.
    """
    for row, col in OFFSETS[shape]:
        for down, right in ((0, 1), (1, 0)):
            if (row + down, col + right) in OFFSETS[shape]:
                y, x = row + (1 + down) / 2, col + (1 + right) / 2
                is_broken = gap and (y, x) == LABEL_SPOTS[shape]
                for span in ((-reach, -gap), (gap, reach)) if is_broken else ((-reach, reach),):
                    if span[0] < span[1]:
                        yield [(y + along * right, x + along * down) for along in span]


def _inside(scene: Scene) -> Iterator[Square]:
    return (square for square in scene.view.box.squares() if square not in scene.view.yard.outside)


def _label_gap(layers: Sequence[Layer], view: View) -> float:
    """Return how far a line must stop from the middle of a label, in squares."""
    sizes = [layer.style.labels.pen(view.pitch).size for layer in layers if layer.style.labels]
    return max(sizes, default=0) / 2 / view.pitch


def _between(
    span: range, breaks: Sequence[float], gap: float, overrun: float = 0
) -> Iterator[tuple[float, float]]:
    """Return the stretches of `span` that keep `gap` from each of `breaks`."""
    starts = [span.start - overrun, *(at + gap for at in breaks)]
    ends = [*(at - gap for at in breaks), span.stop + overrun]
    return ((start, end) for start, end in zip(starts, ends, strict=True) if start < end)
