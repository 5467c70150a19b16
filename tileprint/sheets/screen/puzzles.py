"""Handouts to play on a screen. Nothing here reads an answer, or shows which puzzle has none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from tileprint.drawing.color import contrast, mixed
from tileprint.drawing.page import Page
from tileprint.drawing.screen import PupilBoard, Screen, Topic, TrayTile
from tileprint.model.tile import OFFSETS, Tile, TileShape, reference_square
from tileprint.model.yard import Yard
from tileprint.sheets.handouts.handout import task_words
from tileprint.sheets.handouts.pupil import Pupil
from tileprint.sheets.parts.notes import remarks
from tileprint.sheets.picture.coloring import ColorKey
from tileprint.sheets.picture.contents import Entry
from tileprint.sheets.picture.ground import draw_grid, grid_color
from tileprint.sheets.picture.look import HEAVY, Look
from tileprint.sheets.picture.rulers import draw_rulers
from tileprint.sheets.picture.scene import Layer, Scene
from tileprint.sheets.picture.swatches import tile_swatch, yard_entries
from tileprint.sheets.picture.tiles import TileStyle, tile_polygon
from tileprint.sheets.picture.view import View
from tileprint.sheets.screen.basics import (
    former_key_of,
    key_of,
    legend_section,
    located,
    notes_section,
    pitch_for,
    screen_for,
)

_CLOCKWISE = (
    TileShape.NOTCH_TOP_RIGHT,
    TileShape.NOTCH_BOTTOM_RIGHT,
    TileShape.NOTCH_BOTTOM_LEFT,
    TileShape.NOTCH_TOP_LEFT,
    TileShape.HORIZONTAL,
    TileShape.VERTICAL,
)
_LEAST_CONTRAST = 1.15
"""A tile whose color stands out less than this from the page would pass for a gap."""
_ACCENT_SHARE = 0.4


def puzzles_screen(look: Look, pupils: Sequence[Pupil]) -> tuple[list[Page], Screen]:
    some_impossible = any(pupil.proof for pupil in pupils)
    boards = [_board(look, pupil, some_impossible) for pupil in pupils]
    puzzles = [puzzle for _, puzzle in boards]
    grids = [(each.code, each.name, each.grid) for each in puzzles]
    screen = replace(
        screen_for(look),
        key=key_of(look, grids, pupils[0].piece, [pupil.fillers for pupil in pupils]),
        former_keys=[former_key_of(look, grids)],
        impossible=look.say("answer.impossible") if some_impossible else "",
        sections=_sections(look, pupils[0]),
        puzzles=puzzles,
    )
    return [page for page, _ in boards], screen


def _board(look: Look, pupil: Pupil, some_impossible: bool) -> tuple[Page, PupilBoard]:
    theme, yard = look.theme, pupil.yard
    view = View(yard, yard.box, pitch_for(yard.box))
    # The hints are sorted, since the order in which they were chosen would tell of the answer.
    hints = sorted(pupil.hints, key=lambda tile: tile[1:])
    style = TileStyle(lambda tile: theme.rule, theme.ink, heavy=True)
    grid = partial(draw_grid, color=grid_color(theme), width=view.line_width / 2)
    picture, origin = located(
        Scene(look, view, [Layer(style, lambda: hints)], under=[grid]),
        lambda scene: scene.panel(draw_rulers(look, view, captions=False)),
    )
    task = task_words(look, pupil.piece, pupil.fillers, len(hints), some_impossible)
    grid_typed, turns = _typed(yard, hints), list(_turns(look, view, pupil))
    puzzle = PupilBoard(pupil.code, pupil.name, task, origin, view.pitch, grid_typed, turns)
    return look.page(picture), puzzle


def _typed(yard: Yard, hints: Sequence[Tile]) -> list[list[str]]:
    marks = dict.fromkeys(yard.holes(), "#") | dict.fromkeys(yard.statues, "S")
    marks |= {square: str(label) for label, tile in enumerate(hints, 1) for square in tile.cells}
    return [[marks.get((row, col), ".") for col in range(yard.cols)] for row in range(yard.rows)]


def _turns(look: Look, view: View, pupil: Pupil) -> Iterator[TrayTile]:
    theme = look.theme
    fills = dict(zip(pupil.piece.shapes, theme.palette, strict=False))

    def turn(shape: TileShape, fill: str, most: int | None = None) -> TrayTile:
        held = reference_square(Tile(0, 0, 0, shape))
        squares = sorted(OFFSETS[shape], key=lambda square: square != held)
        if contrast(fill, theme.background) < _LEAST_CONTRAST:
            fill = mixed(theme.background, theme.accent, _ACCENT_SHARE)
        polygon = tile_polygon(shape, view.pitch, fill, theme.ink, view.outline_width)
        return TrayTile(look.say(f"legend.{shape.slug}"), squares, polygon, most)

    yield from (turn(shape, fills[shape]) for shape in _CLOCKWISE if shape in fills)
    if pupil.fillers:
        yield turn(TileShape.FILLER, theme.filler, pupil.fillers)


def _sections(look: Look, pupil: Pupil) -> list[Topic]:
    entries = yard_entries(look, pupil.yard, place_statue=False)
    if pupil.hints:
        key = ColorKey("", None, (look.theme.rule,), pupil.piece.shapes[0])
        entries.append(Entry(tile_swatch(look, key, line_width=HEAVY), look.say("screen.hint")))
    notes = [look.say("notes.coordinates")] if look.rulers else []
    return [legend_section(look, entries), notes_section(look, notes + remarks(look))]
