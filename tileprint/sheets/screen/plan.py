"""A plan on a screen: its picture, its tiles to look up, and the tables of its sheet."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from tileprint.drawing.page import Page
from tileprint.drawing.screen import Fact, Screen, Topic
from tileprint.errors import InputError
from tileprint.limits import MAX_SCREEN_SQUARES
from tileprint.model.tile import Tile
from tileprint.sheets.parts.changes import change_facts, change_lists, laying_note
from tileprint.sheets.parts.legend import legend_entries
from tileprint.sheets.parts.materials import material_rows
from tileprint.sheets.parts.notes import remarks, standard_notes, summary
from tileprint.sheets.picture.changes import draw_changes
from tileprint.sheets.picture.contents import TableRow
from tileprint.sheets.picture.ground import draw_tint
from tileprint.sheets.picture.look import DOT
from tileprint.sheets.picture.plan_view import plan_notation, plan_scene
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.screen.basics import (
    former_key_of,
    key_of,
    legend_section,
    located,
    notes_section,
    pitch_for,
    screen_for,
)
from tileprint.sheets.screen.spots import spots_of, statue_landmarks

_MOST_TILES_IN_DOCUMENT = 6000
"""A viewer that runs no scripts shows a plan of more tiles than this as an overview."""
_OVERVIEW_SIDE = 110.0
_BUTTONS = {"materials.heading": "order", "site.heading": "setting-out"}
"""The tables that have buttons of their own: the keys of their headings and of the buttons."""


def plan_screen(plan: StyledPlan) -> tuple[Page, Screen]:
    look, box = plan.look, plan.box
    if box.area > MAX_SCREEN_SQUARES:
        raise InputError(
            f"This plan has {box.area:,} squares, past the limit of {MAX_SCREEN_SQUARES:,} for a "
            "screen. Write a file for each part with --window, as in --window 0,0,256x256, "
            "or write a PDF."
        )
    pitch = max(plan.easy_pitch, pitch_for(box))
    view = plan.view(pitch)
    notation = plan_notation(plan, view)
    picture, origin = located(
        plan_scene(plan, view), lambda scene: plan.panel(scene, notation, with_guides=True)
    )
    tiles = plan.tiles_in(box)
    buttons = {look.say(heading): look.say(f"screen.{key}") for heading, key in _BUTTONS.items()}
    order = [] if plan.tiling.order == "rows" else [laying_note(plan)]
    screen = replace(
        screen_for(look),
        key=key_of(look, tiles, _rounded_cuts(plan)),
        former_keys=_former_keys(plan, tiles),
        remark=DOT.join([*change_facts(plan), *order]),
        sections=list(_sections(plan, pitch)),
        buttons=buttons,
        spots=spots_of(plan, view, origin, tiles),
        kept=sorted(plan.revision.kept) if plan.revision else (),
        landmarks=statue_landmarks(plan, view, origin),
        overview=_overview(plan) if len(tiles) > _MOST_TILES_IN_DOCUMENT else None,
    )
    return look.page(picture), plan.on_screen(screen, pitch, origin)


def _rounded_cuts(plan: StyledPlan) -> list[object]:
    """Return the cut pieces in whole millimeters, so that no rounding error changes a key."""
    return [
        (number, [[(round(x), round(y)) for x, y in ring] for ring in rings])
        for number, rings in sorted(plan.tiling.cuts.items())
    ]


def _former_keys(plan: StyledPlan, tiles: Sequence[Tile]) -> list[str]:
    """Return the keys that the first release of the page may have given to these tiles.

    That release held the tiles in a list or a tuple, depending on where they came from.
    """
    cuts = plan.tiling.cuts if plan.tiling.is_cut_to_fit else None
    return [former_key_of(plan.look, kind(tiles), plan.sizes, cuts) for kind in (list, tuple)]


def _overview(plan: StyledPlan) -> Page:
    """Draw the yard with its sizes, statues and guides, and a flat tint in place of its tiles."""
    view = plan.view(_OVERVIEW_SIDE / max(plan.box.rows, plan.box.cols))
    scene = plan.scene(view, [], under=[draw_tint], over=[partial(draw_changes, plan)])
    return plan.look.page(plan.panel(scene, plan_notation(plan, view), with_guides=True))


def _sections(plan: StyledPlan, pitch: float) -> Iterator[Topic]:
    look = plan.look
    yield Topic("", [Fact(each) for each in (DOT.join(summary(plan)), *change_lists(plan))])
    yield legend_section(look, legend_entries(plan, pitch=pitch) + plan.guide_entries())
    if plan.tiling.is_finished:
        yield _table(look.say("materials.heading"), material_rows(plan))
    for heading, rows in plan.tables():
        table = _table(look.say(heading), rows)
        yield table._replace(lines=[*table.lines, *map(Fact, plan.axes_notes())])
    yield notes_section(look, [*standard_notes(plan), *remarks(look)])
    yield Topic(look.say("title-block.command"), [Fact(plan.command)])


def _table(heading: str, rows: Iterable[TableRow]) -> Topic:
    return Topic(heading, [Fact(row.words, row.value) for row in rows])
