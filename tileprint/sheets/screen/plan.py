"""A plan on a screen: its picture, its tiles to look up, and the tables of its sheet."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tileprint.drawing.page import Page
from tileprint.drawing.screen import Line, Screen, Section
from tileprint.errors import InputError
from tileprint.limits import MAX_SCREEN_SQUARES
from tileprint.sheets.parts.changes import change_lists
from tileprint.sheets.parts.legend import legend_entries
from tileprint.sheets.parts.materials import material_rows
from tileprint.sheets.parts.notes import remarks, standard_notes, summary
from tileprint.sheets.picture.contents import TableRow
from tileprint.sheets.picture.look import DOT
from tileprint.sheets.picture.plan_view import plan_notation, plan_scene
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.screen.basics import (
    key_of,
    legend_section,
    located,
    notes_section,
    pitch_for,
    screen_for,
)
from tileprint.sheets.screen.spots import spots_of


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
    screen = replace(
        screen_for(look),
        key=key_of(look, tiles, plan.sizes, plan.cut_tiles or None),
        remark="" if plan.tiling.order == "rows" else look.say("notes.not-laying-order"),
        sections=list(_sections(plan, pitch)),
        spots=spots_of(plan, view, origin, tiles),
    )
    return look.page(picture), screen


def _sections(plan: StyledPlan, pitch: float) -> Iterator[Section]:
    look = plan.look
    yield Section("", [Line(each) for each in (DOT.join(summary(plan)), *change_lists(plan))])
    yield legend_section(look, legend_entries(plan, pitch=pitch) + plan.guide_entries())
    if plan.tiling.is_finished:
        yield _table(look.say("materials.heading"), material_rows(plan))
    yield from (_table(look.say(heading), rows) for heading, rows in plan.tables())
    yield notes_section(look, [*standard_notes(plan), *_screen_notes(plan), *remarks(look)])
    yield Section(look.say("title-block.command"), [Line(plan.command)])


def _screen_notes(plan: StyledPlan) -> Iterator[str]:
    say = plan.look.say
    yield say("screen.dot")
    if plan.sizes and plan.cut_tiles:
        yield say("cuts.note-inches" if plan.sizes.imperial else "cuts.note-mm")
        yield say("cuts.note-face")


def _table(heading: str, rows: Iterable[TableRow]) -> Section:
    return Section(heading, [Line(row.words, row.value) for row in rows])
