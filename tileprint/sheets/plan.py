"""Choose how a plan goes on paper: one sheet, a larger sheet, or a set."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from tileprint.drawing.page import Page
from tileprint.drawing.paper import Paper, named_papers
from tileprint.errors import InputError
from tileprint.sheets.drawing_set import DrawingSet
from tileprint.sheets.sheet import large_sheet, sheet_on_paper
from tileprint.sheets.subject import Subject


def plan_sheets(subject: Subject, *, may_split: bool) -> Sequence[Page]:
    look = subject.look
    if page := sheet_on_paper(subject):
        return [page]
    if may_split:
        return DrawingSet(subject).pages()
    if look.paper_chosen:
        raise InputError(
            f"This plan cannot be read on one sheet of {look.paper.name}. Put {{page}} in the name "
            "for a file a sheet (or write a PDF), or leave out --paper for one larger sheet."
        )
    return [large_sheet(subject)]


def thriftier_papers(subject: Subject, sheets: int) -> list[tuple[Paper, int]]:
    """Papers that need fewer than `sheets`: the nearest to the present one, and the best."""
    found: list[tuple[Paper, int]] = []
    for paper in _other_papers(subject.look.paper):
        other = replace(subject, look=replace(subject.look, paper=paper))
        with suppress(InputError):
            count = 1 if sheet_on_paper(other) else DrawingSet(other).division.sheets
            if count < sheets and (count == 1 or paper.name != subject.look.paper.name):
                found.append((paper, count))
                sheets = count
        if sheets == 1:
            break
    return found[:1] + found[1:][-1:]


def _other_papers(current: Paper) -> Iterator[Paper]:
    """The same paper turned, and then the larger ones."""
    if current.height > current.width:
        yield current.turned(landscape=True)
    for paper in sorted(named_papers().values(), key=lambda paper: paper.width * paper.height):
        is_larger = paper.width * paper.height > current.width * current.height
        # Those who print on A4 do not stock Legal or Tabloid.
        if is_larger and (paper.name.startswith("A") or not current.name.startswith("A")):
            yield paper.turned(current.width > current.height)
