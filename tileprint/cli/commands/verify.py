"""``tileprint verify``"""

import sys
from dataclasses import asdict
from typing import Any

from tileprint.api.verify import verify
from tileprint.cli import console
from tileprint.cli.exits import ExitCode
from tileprint.cli.params import JSON, argument, shared
from tileprint.errors import counted
from tileprint.options.table import YARD_OPTIONS

PARAMS = (argument("file", "A typed grid or a JSON plan."), *shared(YARD_OPTIONS), JSON)
EXAMPLES = ("tileprint verify answer.txt", "tileprint verify answer.txt --k 3 --statue 4,6 --json")


def run(file: str, as_json: bool = False, **options: Any) -> None:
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
