"""Choose how a plan goes on paper: one sheet, a larger sheet, or a set."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from typing import Protocol

from tileprint.drawing.page import LazyPages, Page
from tileprint.drawing.paper import Paper, named_papers
from tileprint.errors import InputError
from tileprint.sheets.parts.changes import change_lines, has_long_lists
from tileprint.sheets.parts.setting_out import has_many_places
from tileprint.sheets.picture.look import DOT
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.plans.drawing_set import DrawingSet
from tileprint.sheets.plans.sheet import Annex, large_sheet, sheet_on_paper
from tileprint.sheets.plans.table_sheets import TableSheets, site_tables

_EASE = 1.4
"""On squares this much larger than the least readable, most cut pieces hold their numbers."""


class _Sheets(Protocol):
    """Sheets that are laid out when their place in the set is known."""

    @property
    def count(self) -> int: ...
    def page(self, index: int, sheet: int, sheets: int, /) -> Page: ...


@dataclass(frozen=True)
class _Arrangement:
    plan: Page | DrawingSet
    annex: Sequence[_Sheets]

    @property
    def sheets(self) -> int:
        own = 1 if isinstance(self.plan, Page) else self.plan.division.sheets
        return own + sum(each.count for each in self.annex)


def plan_sheets(plan: StyledPlan, *, may_split: bool) -> Sequence[Page]:
    """Where several pages are allowed, a plan is followed by its annex."""
    arranged = _arranged(plan) if may_split else _Arrangement(_only_sheet(plan), ())
    pages = [arranged.plan] if isinstance(arranged.plan, Page) else arranged.plan.pages()
    order = [(sheets, index) for sheets in arranged.annex for index in range(sheets.count)]

    def page(index: int) -> Page:
        if index < len(pages):
            return replace(pages[index], true_size=plan.sizes is not None)
        sheets, own_index = order[index - len(pages)]
        return sheets.page(own_index, index + 1, arranged.sheets)

    return LazyPages(arranged.sheets, page)


def _only_sheet(plan: StyledPlan) -> Page:
    look = plan.look
    if page := sheet_on_paper(plan):
        return page
    if look.paper_chosen:
        raise InputError(
            f"This plan cannot be read on one sheet of {look.paper.name}. Put {{page}} in the name "
            "for a file a sheet (or write a PDF), or leave out --paper for one larger sheet."
        )
    return large_sheet(plan)


def _arranged(plan: StyledPlan) -> _Arrangement:
    """A site's tables stand beside its plan, unless that would cramp the plan or split it."""
    lists = [TableSheets(plan, "revision.lists", change_lines)] if has_long_lists(plan) else []
    plain = Annex(changes=sum(each.count for each in lists))
    if plan.paving is None:
        return _Arrangement(sheet_on_paper(plan, plain) or DrawingSet(plan, plain), lists)
    from tileprint.sheets.cuts.sheets import CutSheets

    cuts, tables, say = (
        CutSheets(plan),
        TableSheets(plan, "site.tables", site_tables),
        plan.look.say,
    )
    beside, apart = (Annex(count, cuts.count, plain.changes) for count in (0, tables.count))
    following: dict[Annex, list[_Sheets]] = {beside: [cuts, *lists], apart: [tables, cuts, *lists]}
    annexes = [apart] if has_many_places(plan) else [beside, apart]
    for ease, annex in product((_EASE, 1), annexes):
        if page := sheet_on_paper(plan, annex, ease):
            mark = say("set.sheet", sheet=1, sheets=1 + sum(annex)) + DOT + say("site.plan")
            return _Arrangement(replace(page, bookmarks=((0, mark),)), following[annex])
    with suppress(InputError):
        if (drawing_set := DrawingSet(plan, annexes[0])).overview:
            return _Arrangement(drawing_set, following[annexes[0]])
    return _Arrangement(DrawingSet(plan, apart), following[apart])


def thriftier_papers(plan: StyledPlan, sheets: int) -> list[tuple[Paper, int]]:
    """If the plan is split, papers that need fewer than `sheets`: the nearest, and the best."""
    papers: list[tuple[Paper, int]] = []
    if plan.paving and isinstance(_arranged(plan).plan, Page):
        return papers
    for paper in _other_papers(plan.look.paper):
        with suppress(InputError):
            other = _arranged(replace(plan, look=replace(plan.look, paper=paper)))
            is_whole = isinstance(other.plan, Page)
            if other.sheets < sheets and (is_whole or paper.name != plan.look.paper.name):
                sheets = other.sheets
                papers.append((paper, sheets))
            if is_whole:
                break
    return papers[:1] + papers[1:][-1:]


def _other_papers(current: Paper) -> Iterator[Paper]:
    """The same paper turned, and then the larger ones."""
    if current.height > current.width:
        yield current.turned(landscape=True)
    for paper in sorted(named_papers().values(), key=lambda paper: paper.width * paper.height):
        is_larger = paper.width * paper.height > current.width * current.height
        # Those who print on A4 do not stock Legal or Tabloid.
        is_stocked = paper.name.startswith("A") or not current.name.startswith("A")
        if is_larger and is_stocked and not paper.is_slide:
            yield paper.turned(current.width > current.height)
