"""The sentences on a sheet: its one-line summary, and its notes."""

from collections.abc import Iterable, Iterator

from tileprint.drawing.panel import Panel, stacked
from tileprint.model.site import Sizes
from tileprint.model.yard import Box
from tileprint.sheets.look import Look
from tileprint.sheets.section import figure, section
from tileprint.sheets.subject import Subject

_STATUES_MEASURED = 6
_BETWEEN_NOTES = 0.45


def summary(subject: Subject) -> list[str]:
    """The yard's size, its tiles and its statues."""
    say, yard = subject.look.say, subject.yard
    facts = [
        say("summary.size", rows=yard.rows, cols=yard.cols),
        say(f"summary.{subject.tiling.piece}", count=_count(subject.whole_tiles)),
    ]
    if subject.fillers:
        facts.append(say("summary.fillers", count=subject.fillers))
    if len(yard.statues) == 1:
        facts.append(say("summary.statue", row=yard.statues[0][0], col=yard.statues[0][1]))
    elif yard.statues:
        facts.append(say("summary.statues", count=len(yard.statues)))
    if subject.is_window:
        facts.append(box_range(subject.look, subject.box))
    return facts


def box_range(look: Look, box: Box) -> str:
    """``rows 0 to 31, columns 32 to 63``"""
    last_row, last_col = box.bottom - 1, box.right - 1
    return look.say("summary.window", top=box.top, bottom=last_row, left=box.left, right=last_col)


def standard_notes(subject: Subject) -> Iterator[str]:
    """What a reader of this plan needs to know, before the user's own notes."""
    say = subject.look.say
    yield say("notes.coordinates")
    yield say(f"notes.{subject.tiling.piece}")
    if subject.sizes:
        yield from _tile_sizes(subject, subject.sizes)
        yield from _setting_out(subject, subject.sizes)
    if subject.sizes and subject.look.labels == "numbers":
        in_order = subject.tiling.order == "rows"
        yield say("notes.laying-order" if in_order else "notes.not-laying-order")
    if subject.fillers and subject.fillers_proven is not None:
        yield say("notes.fewest-fillers" if subject.fillers_proven else "notes.unproven-fillers")
    if subject.is_window:
        yield say("notes.window")


def sentences(look: Look, notes: Iterable[str], width: float) -> Panel:
    return stacked([look.small_pen.paragraph(note, width) for note in notes], _BETWEEN_NOTES)


def notes_section(look: Look, notes: Iterable[str], width: float) -> Panel:
    return section(look, "notes.heading", sentences(look, notes, width), width)


def remarks(look: Look) -> list[str]:
    """The user's notes and fields, for a layout that has no title block."""
    return [*look.notes, *(f"{name}: {value}" for name, value in look.fields)]


def _count(count: int) -> int | str:
    return count if count == 1 else figure(count)


def _tile_sizes(subject: Subject, sizes: Sizes) -> Iterator[str]:
    say, cell = subject.look.say, sizes.format(sizes.cell)
    if sizes.joint:
        yield say("notes.square-joint", cell=cell, joint=sizes.format(sizes.joint))
    else:
        yield say("notes.square", cell=cell)
    long, short = (sizes.format(squares * sizes.cell - sizes.joint) for squares in (2, 1))
    yield say(f"notes.{subject.tiling.piece}-size", long=long, short=short)
    if subject.fillers:
        yield say("notes.filler-size", short=short)


def _setting_out(subject: Subject, sizes: Sizes) -> Iterator[str]:
    say, statues = subject.look.say, subject.yard.statues
    if sizes.extent:
        top, left = map(sizes.format, sizes.border)
        yield say("notes.border", top=top, left=left)
    if subject.yard.outside:
        yield say("notes.datum")
    for statue in statues[:_STATUES_MEASURED]:
        top, left = map(sizes.format, sizes.from_edges(statue))
        key = "notes.statue" if len(statues) == 1 else "notes.statue-named"
        yield say(key, row=statue[0], col=statue[1], top=top, left=left)
    if len(statues) > _STATUES_MEASURED:
        yield say("notes.more-statues", count=len(statues) - _STATUES_MEASURED)
