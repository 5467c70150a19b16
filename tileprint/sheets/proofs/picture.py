"""A diagram on its yard, and the legend and the words that describe it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from tileprint.drawing.panel import Panel, stacked
from tileprint.drawing.pen import Pen
from tileprint.drawing.shapes import Shape, rectangle
from tileprint.model.tiling import touching
from tileprint.model.yard import Yard
from tileprint.sheets.parts.legend import legend_entries
from tileprint.sheets.picture.coloring import ColorKey
from tileprint.sheets.picture.contents import Entry
from tileprint.sheets.picture.ground import draw_grid, grid_color
from tileprint.sheets.picture.look import FINE, Look
from tileprint.sheets.picture.marks import draw_chessboard, draw_shade, shade_color
from tileprint.sheets.picture.match_lines import draw_match_lines
from tileprint.sheets.picture.plan_view import plan_notation, plan_scene, plan_view
from tileprint.sheets.picture.rulers import draw_rulers
from tileprint.sheets.picture.scene import Layer, Mark, Scene
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.swatches import SWATCH, tile_swatch
from tileprint.sheets.picture.tiles import TileStyle
from tileprint.sheets.proofs.diagram import Diagram, open_squares
from tileprint.sheets.proofs.symbols import (
    Symbol,
    draw_areas,
    draw_edges,
    draw_symbols,
    symbol_polygon,
)

_SQUARE = 3.8


def diagram_view(
    plan: StyledPlan, diagram: Diagram | None, pitch: float, marks: Sequence[Mark] = ()
) -> Panel:
    """Draw the plan if it is finished, and else the diagram on the plan's bare yard.

    Any further `marks` go over the tiles, and under the diagram's symbols.
    """
    look, view = plan.look, plan.view(pitch)
    if diagram is None or plan.tiling.is_finished:
        if not marks:
            return plan_view(plan, pitch)
        scene = plan_scene(plan, view)
        return plan.panel(
            replace(scene, over=[*scene.over, *marks]), plan_notation(plan, view), False
        )
    under: list[Mark] = []
    over: list[Mark] = [draw_match_lines, *marks]
    if diagram.is_chessboard:
        under.append(draw_chessboard)
    elif diagram.shade:
        under.append(partial(_draw_shade, diagram=diagram))
        over.append(partial(draw_edges, parts=diagram.parts))
    under.append(partial(draw_grid, color=grid_color(look.theme), width=view.line_width / 2))
    over += [partial(draw_symbols, symbol=m.symbol, squares=m.squares) for m in diagram.marked]
    if _has_specks(look, diagram):
        over.append(_draw_specks)
    # Rooms get their areas written in only if there are no dots, which a number could hide.
    if all(each.symbol is not Symbol.DOT for each in diagram.marked):
        over.append(partial(draw_areas, rooms=diagram.parts))
    style = TileStyle(lambda tile: look.theme.plain, look.theme.line)
    attempt = Layer(style, partial(touching, diagram.attempt, view.box))
    return Scene(look, view, [attempt], under, over).panel(draw_rulers(look, view))


def diagram_entries(plan: StyledPlan, diagram: Diagram) -> list[Entry]:
    """Return the legend's entries for the picture. The counts are those of the whole yard."""
    if plan.tiling.is_finished:
        return legend_entries(plan)
    return mark_entries(plan, diagram) + plan.obstacle_entries()


def mark_entries(plan: StyledPlan, diagram: Diagram) -> list[Entry]:
    """Return the legend's entries for what the diagram adds to the bare yard."""
    look, theme, entries = plan.look, plan.look.theme, []
    for words, symbol, squares in diagram.marked:
        if any(map(plan.box.holds, squares)):
            swatch = _swatch(look, None, symbol_polygon(symbol, _SQUARE, theme))
            entries.append(Entry(swatch, look.say(f"proof.{words}"), len(squares)))
    shaded = _shaded_count(plan.yard, diagram)
    if diagram.shade:
        count = None if diagram.shade == "room" else shaded
        speck = [symbol_polygon(Symbol.SPECK, _SQUARE, theme)] if _has_specks(look, diagram) else []
        swatch = _swatch(look, shade_color(theme), *speck)
        entries.append(Entry(swatch, look.say(f"proof.{diagram.shade}"), count))
    if diagram.unmarked:
        count = plan.yard.area - shaded - sum(len(each.squares) for each in diagram.marked)
        swatch = _swatch(look, theme.background if diagram.is_chessboard else None)
        entries.append(Entry(swatch, look.say(f"proof.{diagram.unmarked}"), count))
    if diagram.attempt:
        key = ColorKey("", None, (theme.plain,), diagram.attempt[0].shape)
        words = look.say(f"legend.{plan.tiling.piece}")
        entries.append(Entry(tile_swatch(look, key), words, len(diagram.attempt)))
    return entries


def caption(look: Look, diagram: Diagram, pen: Pen, width: float) -> Panel:
    lead = look.strong_pen.paragraph(outcome(look, diagram), width)
    return stacked([lead, pen.paragraph(diagram.caption, width)])


def outcome(look: Look, diagram: Diagram) -> str:
    return diagram.outcome and look.say(f"proof.{diagram.outcome}")


def _draw_shade(scene: Scene, diagram: Diagram) -> Iterator[Shape]:
    view = scene.view
    return draw_shade(
        scene, chain(*diagram.parts) if diagram.parts else open_squares(view.yard, view.box)
    )


def _has_specks(look: Look, diagram: Diagram) -> bool:
    """Return whether dark squares get a dot, as they do in a theme for the photocopier."""
    return diagram.is_chessboard and look.theme.accent == look.theme.ink


def _draw_specks(scene: Scene) -> Iterator[Shape]:
    squares = open_squares(scene.view.yard, scene.view.box)
    return draw_symbols(scene, Symbol.SPECK, [square for square in squares if sum(square) % 2])


def _shaded_count(yard: Yard, diagram: Diagram) -> int:
    if diagram.is_chessboard:
        return yard.box.area // 2 - sum(sum(hole) % 2 for hole in yard.holes())
    return sum(map(len, diagram.parts)) or (yard.area if diagram.shade else 0)


def _swatch(look: Look, fill: str | None, *marks: Shape) -> Panel:
    square = rectangle(0, 0, _SQUARE, _SQUARE, fill, look.theme.muted, FINE)
    return Panel(_SQUARE, _SQUARE, [square, *marks]).centered(SWATCH, SWATCH)
