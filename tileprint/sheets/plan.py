"""Choose how a plan goes on pages: a figure, one sheet, a larger sheet, or a set."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from tileprint.drawing.page import Page
from tileprint.drawing.paper import Paper, named_papers
from tileprint.errors import InputError
from tileprint.sheets.drawing_set import DrawingSet
from tileprint.sheets.figure import figure_page
from tileprint.sheets.sheet import large_sheet, sheet_on_paper
from tileprint.sheets.subject import Subject


def plan_pages(subject: Subject, holds: str) -> Sequence[Page]:
    """The pages for a file that `holds` many (``pages``, ``files``) or just one."""
    look = subject.look
    if (look.layout or ("figure" if holds == "inline" else "sheet")) == "figure":
        return [figure_page(subject)]
    if page := sheet_on_paper(subject):
        return [page]
    if holds in ("pages", "files"):
        return DrawingSet(subject).pages()
    if look.paper_chosen:
        raise InputError(
            f"This plan cannot be read on one sheet of {look.paper.name}. Put {{page}} in the name "
            "for a file a sheet (or write a PDF), or leave out --paper for one larger sheet."
        )
    return [large_sheet(subject)]


def thriftier_papers(subject: Subject, sheets: int) -> list[tuple[Paper, int]]:
    """Larger papers that need fewer than `sheets`: the next one up, and the best."""
    current = subject.look.paper
    found: list[tuple[Paper, int]] = []
    for paper in sorted(named_papers().values(), key=lambda paper: paper.width * paper.height):
        is_larger = paper.width * paper.height > current.width * current.height
        if not is_larger or (current.name.startswith("A") and not paper.name.startswith("A")):
            continue  # Those who print on A4 do not stock Legal or Tabloid.
        turned = paper.turned(current.width > current.height)
        other = replace(subject, look=replace(subject.look, paper=turned))
        with suppress(InputError):
            count = 1 if sheet_on_paper(other) else DrawingSet(other).division.sheets
            if count < sheets:
                found.append((paper, count))
                sheets = count
    return found[:1] + found[1:][-1:]
