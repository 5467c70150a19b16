"""Choose how a plan goes on paper: one sheet, a larger sheet, or a set."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

from tileprint.drawing.page import LazyPages, Page
from tileprint.drawing.paper import Paper, named_papers
from tileprint.errors import InputError
from tileprint.sheets.parts.setting_out import has_many_places
from tileprint.sheets.picture.look import DOT
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.plans.drawing_set import DrawingSet
from tileprint.sheets.plans.sheet import Annex, large_sheet, sheet_on_paper


class _Sheets(Protocol):
    """Sheets that are laid out when their place in the set is known."""

    @property
    def count(self) -> int: ...
    def page(self, index: int, sheet: int, sheets: int, /) -> Page: ...


def plan_sheets(plan: StyledPlan, *, may_split: bool) -> Sequence[Page]:
    """Where several pages are allowed, a site's plan is followed by its annex."""
    annex, more = _annex(plan) if may_split else (Annex(), [])
    pages = _plan_pages(plan, annex, may_split)
    order = [(sheets, index) for sheets in more for index in range(sheets.count)]
    total = len(pages) + len(order)

    def page(index: int) -> Page:
        if index < len(pages):
            return replace(pages[index], true_size=plan.sizes is not None)
        sheets, own_index = order[index - len(pages)]
        return replace(sheets.page(own_index, index + 1, total), true_size=True)

    return LazyPages(total, page)


def _annex(plan: StyledPlan) -> tuple[Annex, list[_Sheets]]:
    if plan.paving is None:
        return Annex(), []
    from tileprint.sheets.plans.place_sheets import PlaceSheets

    places = [PlaceSheets(plan)] if has_many_places(plan) else []
    return Annex(sum(each.count for each in places), 0), [*places]


def _plan_pages(plan: StyledPlan, annex: Annex, may_split: bool) -> Sequence[Page]:
    look = plan.look
    if page := sheet_on_paper(plan, annex):
        place = look.say("set.sheet", sheet=1, sheets=1 + sum(annex))
        bookmarks = ((0, place + DOT + look.say("site.plan")),) if any(annex) else ()
        return [replace(page, bookmarks=bookmarks)]
    if may_split:
        return DrawingSet(plan, annex).pages()
    if look.paper_chosen:
        raise InputError(
            f"This plan cannot be read on one sheet of {look.paper.name}. Put {{page}} in the name "
            "for a file a sheet (or write a PDF), or leave out --paper for one larger sheet."
        )
    return [large_sheet(plan)]


def thriftier_papers(plan: StyledPlan, sheets: int) -> list[tuple[Paper, int]]:
    """Papers that split the plan less: the nearest to the present one, and the best.

    Each comes with its number of sheets, to set against the present `sheets`.
    """
    papers: list[tuple[Paper, int]] = []
    is_split = sheets > 1 + sum(_annex(plan)[0])
    for paper in _other_papers(plan.look.paper) if is_split else ():
        other = replace(plan, look=replace(plan.look, paper=paper))
        with suppress(InputError):
            annex = _annex(other)[0]
            count = 1 if sheet_on_paper(other, annex) else DrawingSet(other, annex).division.sheets
            if count + sum(annex) < sheets and (count == 1 or paper.name != plan.look.paper.name):
                sheets = count + sum(annex)
                papers.append((paper, sheets))
            if count == 1:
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
