"""A site's tables: the figures that it is set out by, and the sheets that hold them all."""

from collections.abc import Iterator
from dataclasses import replace

from tileprint.drawing.panel import Panel
from tileprint.drawing.shapes import Point
from tileprint.model.sites.paving import Paving
from tileprint.model.sites.setting_out import landmarks, zero_of
from tileprint.model.sites.site import Site
from tileprint.sheets.parts.materials import material_rows
from tileprint.sheets.parts.notes import sentences, standard_notes
from tileprint.sheets.parts.section import row_panels, section
from tileprint.sheets.picture.contents import Entry, TableRow
from tileprint.sheets.picture.look import Look
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.swatches import blocked_swatch, statue_swatch
from tileprint.sheets.sites.obstacle_names import Named, named_obstacles

_ABOVE_HEADING = 4.0


def place(look: Look, site: Site, point: Point) -> str:
    """Write a point's x and y as a tape reads them."""
    return look.say("site.place", x=site.sizes.tape(point[0]), y=site.sizes.tape(point[1]))


def measured_place(look: Look, paving: Paving, point: Point) -> str:
    """Write a point's x and y, from the place on the ground that the sheets measure from."""
    return place(look, paving.site, zero_of(paving.site, paving.baselines).to(point))


def baseline_rows(look: Look, paving: Paving) -> Iterator[TableRow]:
    say, site, lines = look.say, paving.site, paving.baselines
    tape, zero = site.sizes.tape, zero_of(site, lines)
    if zero.kind == "center":
        yield TableRow(say("site.crossing"), measured_place(look, paving, lines.crossing))
    elif zero.kind == "datum":
        yield TableRow(say("site.line-a"), tape(lines.crossing[1]))
        yield TableRow(say("site.line-b"), tape(lines.crossing[0]))
    if lines.legs:
        yield TableRow(say("site.mark-a"), tape(abs(lines.legs[0])))
        yield TableRow(say("site.mark-b"), tape(abs(lines.legs[1])))
        yield TableRow(say("site.diagonal"), tape(lines.diagonal), strong=True)
    if zero.kind != "datum":
        yield TableRow(say("site.schedule-datum"), measured_place(look, paving, (0, 0)))


def place_rows(look: Look, paving: Paving) -> list[TableRow]:
    """List where each of a site's statues and blocks stands."""
    names = named_obstacles(look, paving.site)
    return [row for named in names for row in obstacle_places(look, paving, named)]


def obstacle_entry(look: Look, named: Named) -> Entry:
    key = "legend.lettered" if named.letter else "legend.obstacle"
    swatch = statue_swatch(look) if named.obstacle.kind == "statue" else blocked_swatch(look)
    return Entry(swatch, look.say(key, letter=named.letter, name=named.name, size=named.size))


def table_panels(paving: Paving, plan: StyledPlan, width: float) -> Iterator[Panel]:
    """Yield all of a site's tables and notes, row by row, for sheets of their own.

    A column may end after any panel, so each heading shares a panel with its first row.
    """
    look = plan.look
    notes = [*standard_notes(plan), *look.options.note]
    setting_out = [*baseline_rows(look, paving), *_obstacle_rows(look, paving)]
    tables = {
        "materials.heading": row_panels(look, material_rows(plan), width, ruled=True),
        "site.heading": row_panels(look, setting_out, width, ruled=True),
        "notes.heading": [sentences(look, [note], width) for note in notes],
    }
    for heading, (first, *rest) in tables.items():
        top = section(look, heading, first, width)
        yield Panel(width, top.height + _ABOVE_HEADING, top.at(0, _ABOVE_HEADING))
        yield from rest


def _obstacle_rows(look: Look, paving: Paving) -> Iterator[TableRow]:
    """Yield each obstacle's line of the legend, and under that line the obstacle's place."""
    for named in named_obstacles(look, paving.site):
        entry = obstacle_entry(look, named)
        yield TableRow(entry.words, "", entry.swatch, strong=True)
        indent = Panel(entry.swatch.width, 0)
        yield from (replace(row, swatch=indent) for row in obstacle_places(look, paving, named))


def obstacle_places(look: Look, paving: Paving, named: Named) -> list[TableRow]:
    kind, points = landmarks(named.obstacle)
    words = look.say(f"site.{kind}", name=named.name)
    return [TableRow(words, measured_place(look, paving, point)) for point in points]
