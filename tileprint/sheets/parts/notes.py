"""The sentences on a sheet: its one-line summary, and its notes."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from tileprint.drawing.panel import Panel, stacked
from tileprint.model.sites.paving import Paving
from tileprint.model.sizes import Sizes
from tileprint.model.yard import Box
from tileprint.options.selections import TileNumbers
from tileprint.sheets.parts.changes import change_facts, change_marks, change_notes
from tileprint.sheets.parts.section import count_text, section
from tileprint.sheets.parts.setting_out import place
from tileprint.sheets.picture.look import Look
from tileprint.sheets.picture.obstacle_names import named_obstacles
from tileprint.sheets.picture.plan_view import has_rulers
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.units import format_area

_STATUES_MEASURED = 6
_MARKS_NAMED = 8
_PIECES_NAMED = 24
_BETWEEN_NOTES = 0.45


def summary(plan: StyledPlan) -> list[str]:
    """The yard's size, its tiles and its statues."""
    say, yard = plan.look.say, plan.yard
    tiles = say(f"summary.{plan.tiling.piece}", count=_count(plan.non_fillers))
    if not plan.tiling.is_finished:
        tiles = say("summary.unfinished", tiles=tiles) if len(plan.tiling) else say("summary.bare")
    elif plan.look.options.tiles and plan.has_bare_squares:
        tiles = say("summary.some", count=len(plan.drawn or ()), tiles=tiles)
    window = [box_range(plan.look, plan.box)] if plan.is_window else []
    if paving := plan.paving:
        area = format_area(Fraction(paving.site.region.area), paving.site.cell.imperial)
        cut = [say("summary.cut", count=_count(len(paving.cuts)))] if paving.cuts else []
        if window:
            window.append(say("site.origin", place=place(plan, paving.point(plan.box[:2]))))
        return [say("summary.paved", area=area), tiles, *cut, *window, *change_facts(plan)]
    facts = [say("summary.size", rows=yard.rows, cols=yard.cols), tiles]
    if plan.fillers:
        facts.append(say("summary.fillers", count=plan.fillers))
    if len(yard.statues) == 1:
        facts.append(say("summary.statue", row=yard.statues[0][0], col=yard.statues[0][1]))
    elif yard.statues:
        facts.append(say("summary.statues", count=len(yard.statues)))
    return facts + window + change_facts(plan)


def description(plan: StyledPlan) -> str:
    """The summary and the marks, for a reader who cannot see the picture."""
    say, options, facts = plan.look.say, plan.look.options, summary(plan)
    if plan.paving:
        names = named_obstacles(plan.look, plan.paving.site)[:_MARKS_NAMED]
        facts += [f"{each.name} ({each.size})" for each in names]
    else:
        untiled = {"summary.outside": plan.yard.outside, "summary.blocked": plan.yard.blocked}
        facts += [say(key, count=len(squares)) for key, squares in untiled.items() if squares]
    if options.tiles and options.tiles.runs and plan.has_bare_squares:
        facts.append(say("summary.shown", numbers=_names(plan, options.tiles)))
    if options.highlight and options.highlight.runs:
        facts.append(say("summary.highlight", numbers=_names(plan, options.highlight)))
    if options.shade and plan.has_bare_squares:
        facts.append(say(f"summary.{options.shade}"))
    for box in options.mark[:_MARKS_NAMED]:
        square = say("summary.square", row=box.top, col=box.left)
        facts.append(
            say("summary.marked", place=box_range(plan.look, box) if box.area > 1 else square)
        )
    return ", ".join([*facts, *change_marks(plan)])


def _names(plan: StyledPlan, numbers: TileNumbers) -> str:
    """As the tiles are labeled."""
    if plan.labels is None or not numbers.runs:
        return str(numbers)
    ends = ((run[0], run[-1])[: len(run)] for run in numbers.runs)
    return ",".join("-".join(map(plan.labels.text, pair)) for pair in ends)


def box_range(look: Look, box: Box) -> str:
    """``rows 0 to 31, columns 32 to 63``"""
    last_row, last_col = box.bottom - 1, box.right - 1
    return look.say("summary.window", top=box.top, bottom=last_row, left=box.left, right=last_col)


def standard_notes(plan: StyledPlan) -> Iterator[str]:
    """What a reader of this plan needs to know, before the user's own notes."""
    say = plan.look.say
    yield from change_notes(plan)
    if plan.paving:
        yield say("site.axes" if plan.paving.site.cell.imperial else "site.axes-mm")
    if has_rulers(plan):
        yield say("notes.coordinates")
    if len(plan.tiling) or plan.tiling.is_finished:
        yield say(f"notes.{plan.tiling.piece}")
    if plan.sizes:
        yield from _tile_sizes(plan, plan.sizes)
        yield from _site_notes(plan, plan.paving) if plan.paving else _distances(plan, plan.sizes)
    if (plan.sizes or plan.revision) and plan.labels and plan.look.labels == "numbers":
        in_order = plan.tiling.order == "rows"
        yield say("notes.laying-order" if in_order else "notes.not-laying-order")
    if plan.fillers and plan.fillers_proven is not None:
        yield say("notes.fewest-fillers" if plan.fillers_proven else "notes.unproven-fillers")
    if plan.labels and plan.labels.fold:
        yield say("notes.folded")
    if plan.is_window:
        yield say("notes.window")


def sentences(look: Look, notes: Iterable[str], width: float) -> Panel:
    return stacked([look.small_pen.paragraph(note, width) for note in notes], _BETWEEN_NOTES)


def notes_section(look: Look, notes: Iterable[str], width: float) -> Panel:
    return section(look, "notes.heading", sentences(look, notes, width), width)


def remarks(look: Look) -> list[str]:
    """The user's notes and fields, for a layout that has no title block."""
    return [*look.options.note, *(f"{name}: {value}" for name, value in look.options.field)]


def _count(count: int) -> int | str:
    return count if count == 1 else count_text(count)


def _tile_sizes(plan: StyledPlan, sizes: Sizes) -> Iterator[str]:
    say, cell = plan.look.say, sizes.format(sizes.cell)
    if sizes.joint:
        yield say("notes.square-joint", cell=cell, joint=sizes.format(sizes.joint))
    else:
        yield say("notes.square", cell=cell)
    long, short = (sizes.format(squares * sizes.cell - sizes.joint) for squares in (2, 1))
    yield say(f"notes.{plan.tiling.piece}-size", long=long, short=short)
    if plan.fillers:
        yield say("notes.filler-size", short=short)


def _site_notes(plan: StyledPlan, paving: Paving) -> Iterator[str]:
    say, site = plan.look.say, paving.site
    if site.gap:
        yield say("site.gap", gap=site.sizes.format(site.gap))
    yield say("site.baselines")
    for key, numbers in (
        ("site.small", paving.small_pieces),
        ("site.fragile", paving.fragile_pieces),
    ):
        if numbers:
            named = [*map(str, numbers[:_PIECES_NAMED]), *["…"][: len(numbers) > _PIECES_NAMED]]
            yield say(key, count=len(numbers), numbers=", ".join(named))


def _distances(plan: StyledPlan, sizes: Sizes) -> Iterator[str]:
    say, statues = plan.look.say, plan.yard.statues
    if sizes.extent:
        top, left = map(sizes.format, sizes.border)
        yield say("notes.border", top=top, left=left)
        if bare := sizes.bare_area:
            yield say("notes.bare-area", area=format_area(bare, sizes.imperial))
    if plan.yard.outside:
        yield say("notes.datum")
    for statue in statues[:_STATUES_MEASURED]:
        top, left = map(sizes.format, sizes.from_edges(statue))
        key = "notes.statue" if len(statues) == 1 else "notes.statue-named"
        yield say(key, row=statue[0], col=statue[1], top=top, left=left)
    if len(statues) > _STATUES_MEASURED:
        yield say("notes.more-statues", count=len(statues) - _STATUES_MEASURED)
