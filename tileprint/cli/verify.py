"""``tileprint verify``"""

import sys
from dataclasses import asdict
from typing import Annotated, Any

import typer

from tileprint.api.verify import verify
from tileprint.cli import console
from tileprint.cli.command import AsJson, ExitCode, command
from tileprint.errors import counted
from tileprint.options.table import MEASURED_YARD_OPTIONS

EXAMPLES = ("tileprint verify answer.txt", "tileprint verify answer.txt --k 3 --statue 4,6 --json")


@command(MEASURED_YARD_OPTIONS)
def run(
    file: Annotated[str, typer.Argument(help="A typed grid or a JSON plan.", show_default=False)],
    as_json: AsJson = False,
    **options: Any,
) -> None:
    """Check someone's tiling. Any valid one passes; the exit code is 1 for a faulty one."""
    review = verify(file, **options)
    if as_json:
        console.json_result({"valid": review.valid, **asdict(review)})
    elif review.valid:
        console.result("Valid.")
    else:
        faults = (problem.message for problem in review.problems)
        console.result(
            "\n".join([f"Not valid: {counted(len(review.problems), 'fault')}.", *faults])
        )
    codes = {problem.code for problem in review.problems}
    if codes:
        sys.exit(ExitCode.UNDECIDED if codes == {"undecided"} else ExitCode.FAILED)
