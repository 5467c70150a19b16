"""The command ``tileprint make``."""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from tileprint.api.make import Plan, make, styled_plan_of
from tileprint.cli import console, outputs
from tileprint.cli.params import FORMAT, OUTPUTS, shared
from tileprint.drawing.page import Page
from tileprint.errors import listed
from tileprint.options.table import FIGURE, LOOK, SIZES, SPECS, dashed, names_in
from tileprint.pipeline.saving import Purpose, Target
from tileprint.pipeline.yards import what_was_read
from tileprint.renderers.registry import facts_of
from tileprint.sheets.parts.changes import change_lists, has_long_lists
from tileprint.sheets.plans.plan import thriftier_papers
from tileprint.units import format_area

_FIRST = (*shared(["k", "statue"]), OUTPUTS)
"""The help starts with these parameters, which are all that a first plan needs."""

PARAMS = (
    *(param._replace(panel="Start here") for param in _FIRST),
    *(param for param in shared(SPECS) if param not in _FIRST),
    FORMAT,
)
EXAMPLES = (
    "tileprint make --k 5 --statue 10,3 -o yard.pdf -o yard.svg",
    "tileprint make --size 4.5mx6.1m --cell 300mm --statue center --cuts -o terrace.pdf",
    "tileprint make --k 3 --statue 4,6 --labels letters",
)

_CHANGES_NAMED = 200
_FOR_DATA_TOO = ("labels", "order", "start", "window", "tiles", "cell")
_FOR_COLORS = {"theme", "color_by", "product"}
_FOR_AN_ORDER = ("title", "field", "wording", "joint", "spare", "per_box")


def run(output: Sequence[str] = (), format: str | None = None, **options: Any) -> None:
    """Tile a yard and draw its plan. With no -o, print the map.

    For example: tileprint make --k 5 --statue 10,3 -o yard.pdf

    Squares are row,col, from 0 at the top left. In a list of values, the first is the default.
    """
    names = output or outputs.STDOUT[:1]
    targets = outputs.file_targets(names, format, options)
    shown = outputs.stdout_format(names, format, "txt")
    plan = make(**options)
    for remark in what_was_read(plan.tiling):
        console.message(remark)
    outputs.report_seed(options, plan.seed, plan.tiling.yard.statues)
    is_colored = not (output or format) and console.is_terminal(sys.stdout)
    if is_colored:
        from tileprint.cli.colored_map import show_map

        show_map(styled_plan_of(plan))
    else:
        printed = outputs.for_stdout(plan, shown)
        outputs.write([(plan, each) for each in targets], printed, "sheet", partial(_advice, plan))
    _report_changes(plan)
    if plan.fillers:
        console.message(
            f"The plan has {outputs.fillers_phrase(plan.fillers, plan.fillers_proven)}."
        )
    for remark in _remarks(plan, targets):
        console.message(remark)
    formats = [target.format for target in targets] + ([shown] if shown else [])
    stated = options.keys() - (_FOR_COLORS if is_colored else set())
    if unused := [dashed(name) for name in _unused(formats, plan) if name in stated]:
        console.message(
            f"Note: {listed(dict.fromkeys(formats))} output has no use for {listed(unused)}."
        )


def _report_changes(plan: Plan) -> None:
    for sentence in change_lists(styled_plan_of(plan), _CHANGES_NAMED):
        console.message(sentence)
    if has_long_lists(styled_plan_of(plan), _CHANGES_NAMED):
        console.message("A PDF of this revision lists them all.")


def _remarks(plan: Plan, targets: Sequence[Target]) -> Iterator[str]:
    """Yield a note on each thing that the written files leave out."""
    styled = styled_plan_of(plan)
    if (sizes := styled.sizes) and sizes.bare_area:
        area = format_area(sizes.bare_area, sizes.imperial)
        yield f"Note: The order leaves out a bare border of {area}. To pave it, use --cuts."
    is_sheet = styled.look.options.layout != "figure"
    one_page = [not each.is_split and Purpose.of(each.format) is Purpose.PAGE for each in targets]
    if styled.tiling.cuts and is_sheet and one_page and all(one_page):
        yield "Note: This is the plan alone. For the cuts, write a PDF or put {page} in the name."


def _unused(formats: Sequence[str], plan: Plan) -> Sequence[str]:
    if all(Purpose.of(format) is Purpose.TILING for format in formats):
        used = set(_FOR_DATA_TOO)
        if any(facts_of(each).has_order for each in formats):
            used.update(_FOR_AN_ORDER)
        if plan.tiling.is_cut_to_fit:
            used.add("joint")
        if styled_plan_of(plan).assortment and set(formats) != {"txt"}:
            used.update(("product", "color_by"))
        return [name for name in names_in(LOOK, FIGURE, SIZES) if name not in used]
    return ["dpi"] if not any(facts_of(format).pixels for format in formats) else []


def _advice(plan: Plan, pages: Sequence[Page]) -> str:
    styled = styled_plan_of(plan)
    advice = ""
    for paper, count in thriftier_papers(styled, pages):
        same = paper.name == styled.look.paper.name
        advice += (
            f"; {'--landscape' if same else f'--paper {paper.name.lower()}'} would need {count:,}"
        )
    return advice
