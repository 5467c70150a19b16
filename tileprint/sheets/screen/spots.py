"""The facts that a screen gives for each tile: its turn, its place and its distances."""

from collections.abc import Sequence
from functools import cache

from tileprint.drawing.screen import Fact, Landmark, Spot
from tileprint.drawing.shapes import Point
from tileprint.model.outline import TILE_OUTLINES
from tileprint.model.tile import Tile, TileShape, reference_square
from tileprint.sheets.picture.coloring import ColorKey
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.swatches import tile_swatch
from tileprint.sheets.picture.view import View

_AXES = ("row", "from-top"), ("column", "from-left")


def spots_of(plan: StyledPlan, view: View, origin: Point, tiles: Sequence[Tile]) -> list[Spot]:
    """Return a spot for each tile. Its dot is the top left corner of its reference square."""
    look, sizes, pitch = plan.look, view.sizes, view.pitch
    label = plan.labels.text if plan.labels else str
    changed = set(plan.revision.to_lay if plan.revision else ())
    news = Fact(look.say("screen.changed"))

    @cache
    def turn(shape: TileShape, fill: str) -> Fact:
        swatch = tile_swatch(look, ColorKey("", None, (fill,), shape))
        return Fact(look.say(f"legend.{shape.slug}"), picture=swatch)

    @cache
    def product(name: str) -> Fact:
        return Fact(look.say("legend.product"), name)

    @cache
    def place(axis: int, index: int) -> list[Fact]:
        counted, measured = (look.say(f"screen.{key}") for key in _AXES[axis])
        lines = [Fact(counted, str(index))] if plan.has_rulers else []
        if sizes:
            lines.append(Fact(measured, sizes.format(sizes.from_edges((index, index))[axis])))
        return lines

    @cache
    def rings(shape: TileShape) -> tuple[tuple[Point, ...]]:
        top, left = reference_square(Tile(0, 0, 0, shape))
        return (tuple(((c - left) * pitch, (r - top) * pitch) for r, c in TILE_OUTLINES[shape]),)

    def spot(tile: Tile) -> Spot:
        row, col = reference_square(tile)
        x, y = view.point((row, col))
        facts = [turn(tile.shape, plan.coloring.fill_of(tile))]
        if plan.assortment:
            facts.append(product(plan.assortment.by_number[tile.number].name))
        facts += [line for pair in zip(place(0, row), place(1, col), strict=True) for line in pair]
        if tile.number in changed:
            facts.insert(1, news)
        at = x + origin[0], y + origin[1]
        return Spot(tile.number, label(tile.number), at, rings(tile.shape), facts)

    return list(map(spot, tiles))


def statue_landmarks(plan: StyledPlan, view: View, origin: Point) -> list[Landmark]:
    """Return a landmark for each statue that takes one square of the picture."""
    look, landmarks = plan.look, []
    for row, col in plan.box.select(plan.yard.statues):
        x, y = view.point((row, col))
        x, y = x + origin[0], y + origin[1]
        bounds = (x, y), (x + view.pitch, y + view.pitch)
        name = look.say("legend.statue", row=row, col=col)
        landmarks.append(Landmark(name, bounds, look.theme.statue_fill))
    return landmarks
