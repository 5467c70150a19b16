"""The legend: what each color and mark means, and how many there are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from math import ceil

from tileprint.drawing.panel import Panel, flowed, side_by_side
from tileprint.drawing.shapes import line, rectangle
from tileprint.model.outline import TILE_OUTLINES
from tileprint.model.tile import Tile
from tileprint.model.yard import Box, Yard
from tileprint.sheets.parts.changes import change_keys
from tileprint.sheets.parts.section import Row, count_text, table
from tileprint.sheets.picture.coloring import ColorKey
from tileprint.sheets.picture.ground import grid_color
from tileprint.sheets.picture.look import BASELINE, DIAGONAL, FINE, HEAVY, MEDIUM, Look
from tileprint.sheets.picture.marks import quadrant_colors, shade_color
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.tiles import faded, tile_polygon
from tileprint.sheets.picture.yard import blocked_squares, statue_squares

SWATCH = 4.6
_SQUARE = 3.8
_STRIP_STEP = 3.0
_LONGEST_STRIP = 15.0
_SWATCH_GAP = 1.6
_ENTRY_GAP = 3.5


@dataclass(frozen=True)
class Entry:
    swatch: Panel
    words: str
    count: int | None = None

    @property
    def counted(self) -> str:
        """Its words, and its count if it has one."""
        return self.words if self.count is None else f"{self.words} ({count_text(self.count)})"


def legend_entries(
    plan: StyledPlan, place_statue: bool = True, pitch: float | None = None
) -> list[Entry]:
    """The tiles' entries, the marks', then the yard's. A site's depend on its `pitch`."""
    entries = tile_entries(plan) + _mark_entries(plan)
    return entries + ground_entries(plan, place_statue, pitch)


def detail_entries(part: StyledPlan, pitch: float, in_full: bool) -> list[Entry]:
    """For one sheet of a set. It has no counts, so a kind of tile that it lacks is left out."""
    others = _mark_entries(part) + ground_entries(part, pitch=pitch) if in_full else []
    return tile_entries(part, part.tiles_in(part.box)) + others + baseline_entries(part)


def ground_entries(
    plan: StyledPlan, place_statue: bool = True, pitch: float | None = None
) -> list[Entry]:
    if plan.paving:
        return obstacle_entries(plan, plan.least_pitch if pitch is None else pitch)
    return yard_entries(plan.look, plan.yard, place_statue, plan.box)


def tile_entries(plan: StyledPlan, drawn: Sequence[Tile] | None = None) -> list[Entry]:
    """For the kinds of tile that are drawn. A window's entries count the whole yard's tiles."""
    drawn, entries = plan.drawn if drawn is None else drawn, []
    for key in plan.coloring.keys if len(plan.tiling) else ():
        if key.count != 0 and (drawn is None or any(map(key.stands_for, drawn))):
            is_recounted = key.count and drawn and plan.look.options.tiles
            count = sum(map(key.stands_for, drawn or ())) if is_recounted else key.count
            entries.append(Entry(tile_swatch(plan.look, key), key.words, count))
    return entries


def _mark_entries(plan: StyledPlan) -> list[Entry]:
    look, options, theme, entries = plan.look, plan.look.options, plan.look.theme, []
    if chosen := plan.highlighted:
        key = ColorKey("", None, (plan.coloring.fill_of(chosen[0]),), chosen[0].shape)
        tile = tile_swatch(look, key, _SQUARE, HEAVY).centered(SWATCH, SWATCH)
        others = rectangle(0, 0, SWATCH, SWATCH, faded(theme, key.fills[0]))
        swatch = Panel(SWATCH, SWATCH, [others, *tile.shapes])
        entries.append(Entry(swatch, look.say("legend.highlight"), len(chosen)))
    if plan.has_bare_squares and options.shade:
        is_checkered = options.shade == "chessboard"
        fills = [theme.background, shade_color(theme)] if is_checkered else quadrant_colors(theme)
        swatch = tile_swatch(look, ColorKey("", None, tuple(fills)))
        entries.append(Entry(swatch, look.say(f"legend.{options.shade}")))
    elif plan.has_bare_squares:
        entries.append(Entry(_empty(grid_color(theme), MEDIUM), look.say("legend.bare")))
    if any(box.overlap(plan.box).area for box in options.mark):
        entries.append(Entry(_empty(theme.accent, HEAVY), look.say("legend.marked")))
    return entries + [Entry(*key) for key in change_keys(plan, SWATCH)]


def yard_entries(look: Look, yard: Yard, place_statue: bool, box: Box | None = None) -> list[Entry]:
    """Entries for the statues and the blocked squares, where there are any in `box`."""
    entries, box = [], box or yard.box
    if any(map(box.holds, yard.statues)):
        count, (row, col) = len(yard.statues), yard.statues[0]
        if count == 1 and place_statue:
            entries.append(Entry(_statue(look), look.say("legend.statue", row=row, col=col)))
        else:
            words = look.say("legend.statues", count=count)
            entries.append(Entry(_statue(look), words, count if count > 1 else None))
    if any(map(box.holds, yard.blocked)):
        entries.append(Entry(_hatched(look), look.say("legend.blocked"), len(yard.blocked)))
    return entries


def obstacle_entries(plan: StyledPlan, pitch: float) -> list[Entry]:
    """A site's obstacles, with the letter of each whose name does not fit in it at `pitch`."""
    from tileprint.sheets.picture.sites.obstacles import lettered_obstacles

    look, entries = plan.look, []
    for each in lettered_obstacles(plan, pitch):
        key = "legend.lettered" if each.letter else "legend.obstacle"
        swatch = _statue(look) if each.obstacle.kind == "statue" else _hatched(look)
        entries.append(
            Entry(swatch, look.say(key, letter=each.letter, name=each.name, size=each.size))
        )
    return entries


def baseline_entries(plan: StyledPlan) -> list[Entry]:
    look, lines = plan.look, {"legend.baseline": BASELINE, "legend.diagonal": DIAGONAL}
    if plan.baselines is None:
        return []
    from tileprint.sheets.picture.sites.setting_out import lines_shown

    ends = (0, SWATCH / 2), (SWATCH, SWATCH / 2)
    entries = [
        Entry(Panel(SWATCH, SWATCH, [line(*ends, look.theme.accent, *style)]), look.say(key))
        for key, style in lines.items()
    ]
    return list(compress(entries, lines_shown(plan.view(plan.easy_pitch), plan.baselines)))


def tile_swatch(
    look: Look, key: ColorKey, size: float = SWATCH, line_width: float = MEDIUM
) -> Panel:
    """A small tile, or a strip of colors."""
    ink = look.theme.line
    if key.shape is None:
        step = min(_STRIP_STEP, _LONGEST_STRIP / len(key.fills))
        strip = [rectangle(i * step, 0, step, _SQUARE, fill) for i, fill in enumerate(key.fills)]
        width = step * len(strip)
        edge = rectangle(0, 0, width, _SQUARE, None, ink, FINE)
        return Panel(width, _SQUARE, [*strip, edge]).centered(width, size)
    rows, cols = (max(axis) for axis in zip(*TILE_OUTLINES[key.shape], strict=True))
    tile = tile_polygon(key.shape, size / 2, key.fills[0], ink, line_width)
    return Panel(cols * size / 2, rows * size / 2, [tile]).centered(size, size)


def legend_table(look: Look, entries: Sequence[Entry], width: float) -> Panel:
    """The legend as a column of a sheet."""
    rows = [Row(entry.words, count_text(entry.count), entry.swatch) for entry in entries]
    return table(look, "legend.heading", rows, width)


def compact_legend(look: Look, entries: Sequence[Entry], width: float, counts: bool) -> Panel:
    """The legend as running lines."""
    if not look.legend:
        return Panel(0, 0)
    items = []
    for entry in entries:
        words = entry.counted if counts else entry.words
        text = look.small_pen.paragraph(words, width - entry.swatch.width - _SWATCH_GAP)
        items.append(side_by_side([entry.swatch, text], _SWATCH_GAP, align=0.5))
    if sum(item.width + _ENTRY_GAP for item in items) > width + _ENTRY_GAP:
        items = list(_in_columns(items, width))
    return flowed(items, width + 1e-6, _ENTRY_GAP, row_gap=1.0)


def _in_columns(items: Sequence[Panel], room: float) -> Iterator[Panel]:
    """Each widened to where the next can start. A column suits all but the longest."""
    column, x = sorted(item.width for item in items)[-2:][0] + _ENTRY_GAP, 0.0
    for item in items:
        x = x if x + item.width <= room else 0
        width = ceil((item.width + _ENTRY_GAP) / column - 1e-9) * column - _ENTRY_GAP
        yield replace(item, width=min(width, room - x))
        x += width + _ENTRY_GAP


def _statue(look: Look) -> Panel:
    shapes = [*statue_squares([(0, 0)], _SQUARE, look.theme)]
    return Panel(_SQUARE, _SQUARE, shapes).centered(SWATCH, SWATCH)


def _hatched(look: Look) -> Panel:
    edge = rectangle(0, 0, _SQUARE, _SQUARE, None, look.theme.line, MEDIUM)
    shapes = [*blocked_squares([(0, 0)], _SQUARE, look.theme), edge]
    return Panel(_SQUARE, _SQUARE, shapes).centered(SWATCH, SWATCH)


def _empty(color: str, line_width: float) -> Panel:
    edge = rectangle(0, 0, _SQUARE, _SQUARE, None, color, line_width)
    return Panel(_SQUARE, _SQUARE, [edge]).centered(SWATCH, SWATCH)
