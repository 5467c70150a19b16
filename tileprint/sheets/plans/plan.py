"""Choose how a plan goes on paper: one sheet, a larger sheet, or a set."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from tileprint.drawing.page import Page
from tileprint.drawing.paper import Paper, named_papers
from tileprint.errors import InputError
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.plans.drawing_set import DrawingSet
from tileprint.sheets.plans.sheet import large_sheet, sheet_on_paper


def plan_sheets(plan: StyledPlan, *, may_split: bool) -> Sequence[Page]:
    look = plan.look
    if page := sheet_on_paper(plan):
        return [page]
    if may_split:
        return DrawingSet(plan).pages()
    if look.paper_chosen:
        raise InputError(
            f"This plan cannot be read on one sheet of {look.paper.name}. Put {{page}} in the name "
            "for a file a sheet (or write a PDF), or leave out --paper for one larger sheet."
        )
    return [large_sheet(plan)]


def thriftier_papers(plan: StyledPlan, sheets: int) -> list[tuple[Paper, int]]:
    """Papers that need fewer than `sheets`: the nearest to the present one, and the best."""
    papers: list[tuple[Paper, int]] = []
    for paper in _other_papers(plan.look.paper):
        other = replace(plan, look=replace(plan.look, paper=paper))
        with suppress(InputError):
            count = 1 if sheet_on_paper(other) else DrawingSet(other).division.sheets
            if count < sheets and (count == 1 or paper.name != plan.look.paper.name):
                papers.append((paper, count))
                sheets = count
        if sheets == 1:
            break
    return papers[:1] + papers[1:][-1:]


def _other_papers(current: Paper) -> Iterator[Paper]:
    """The same paper turned, and then the larger ones."""
    if current.height > current.width:
        yield current.turned(landscape=True)
    for paper in sorted(named_papers().values(), key=lambda paper: paper.width * paper.height):
        is_larger = paper.width * paper.height > current.width * current.height
        # Those who print on A4 do not stock Legal or Tabloid.
        if is_larger and (paper.name.startswith("A") or not current.name.startswith("A")):
            yield paper.turned(current.width > current.height)
