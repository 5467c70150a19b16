"""``tileprint make``"""

import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

from tileprint.api.make import Plan, make
from tileprint.cli import console, outputs
from tileprint.cli.params import FORMAT, OUTPUTS, shared
from tileprint.errors import counted
from tileprint.options.table import SPECS
from tileprint.sheets.plan import thriftier_papers

PARAMS = (*shared(SPECS), OUTPUTS, FORMAT)
EXAMPLES = (
    "tileprint make --k 5 --statue 10,3 -o yard.pdf -o yard.svg",
    "tileprint make --size 4.5mx6.1m --cell 300mm --statue center --fillers -o patio.pdf",
    "tileprint make --k 3 --statue 4,6 --labels letters",
)

_MANY_SHEETS = 5


def run(output: Sequence[str] = (), format: str | None = None, **options: Any) -> None:
    """Tile a yard and draw its plan. With no -o, print the map.

    Squares are row,col, from 0 at the top left. In a list of values, the first is the default.
    """
    names = output or [outputs.STDOUT]
    targets = outputs.file_targets(names, format, options)
    shown = outputs.stdout_format(names, format, "txt")
    plan = make(**options)
    outputs.report_seed(options, plan.seed, plan.tiling.yard.statues)
    if not (output or format) and console.is_terminal(sys.stdout):
        from tileprint.cli.colored_map import show_map

        show_map(plan._subject)
        return
    printed = plan.render(shown) if shown else None
    outputs.write([(plan, target) for target in targets], printed, "sheet", partial(_advice, plan))
    if plan._subject.fillers:
        proof = "the fewest possible" if plan._subject.fillers_proven else "not proven the fewest"
        known = f", {proof}" if plan._subject.fillers_proven is not None else ""
        console.message(f"The plan has {counted(plan._subject.fillers, 'filler')}{known}.")


def _advice(plan: Plan, sheets: int) -> str:
    papers = thriftier_papers(plan._subject, sheets) if sheets >= _MANY_SHEETS else []
    return "".join(f"; --paper {paper.name.lower()} would need {count}" for paper, count in papers)
