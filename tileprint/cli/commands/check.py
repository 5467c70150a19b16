"""``tileprint check``"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from tileprint.api.check import Verdict, check
from tileprint.cli import console, outputs
from tileprint.cli.exits import ExitCode
from tileprint.cli.params import JSON, option, shared
from tileprint.options.table import YARD_OPTIONS

PARAMS = (
    *shared(YARD_OPTIONS),
    option("count", "", "Count the tilings, up to 12 squares across."),
    JSON,
)
EXAMPLES = (
    "tileprint check --size 5 --statue 0,1",
    "tileprint check --k 3 --piece domino --statue 0,0 --statue 7,7",
    "tileprint check --k 3 --statue 0,0 --count --json",
)

_OUTCOMES = {
    True: ("Tileable.", ExitCode.DONE),
    False: ("Impossible.", ExitCode.NO_TILING),
    None: ("Undecided.", ExitCode.UNDECIDED),
}


def run(count: bool = False, as_json: bool = False, **options: Any) -> None:
    """Say whether a yard can be tiled and, if not, why.

    The exit code is 0 if it can, 3 if it cannot, and 4 if that is undecided.
    """
    verdict = check(count=count, **options)
    outputs.report_seed(options, verdict.seed, verdict.statues)
    with _any_number_of_digits():
        if as_json:
            console.json_result(_as_json(verdict, count))
        else:
            console.result("\n".join(_lines(verdict, count)))
    uncounted = count and verdict.tilings is None and verdict.tileable
    sys.exit(ExitCode.UNDECIDED if uncounted else _OUTCOMES[verdict.tileable][1])


@contextmanager
def _any_number_of_digits() -> Iterator[None]:
    """The count of a long strip has more digits than Python prints by default."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(limit)


def _as_json(verdict: Verdict, count: bool) -> dict[str, object]:
    answer = asdict(verdict)
    if not count:
        del answer["tilings"]
    if verdict.one_per_quadrant is None:
        del answer["one_per_quadrant"], answer["three_form_tile"]
    return answer


def _lines(verdict: Verdict, count: bool) -> Iterator[str]:
    yield f"{_OUTCOMES[verdict.tileable][0]} {verdict.reason}"
    if verdict.advice:
        yield verdict.advice
    if verdict.fillers:
        phrase = outputs.fillers_phrase(verdict.fillers, verdict.fillers_proven)
        yield f"With --fillers it takes {phrase}."
    if verdict.one_per_quadrant is not None:
        yield f"One statue in each quadrant (always enough): {_yes(verdict.one_per_quadrant)}."
        yield f"Three statues form a tile (not always enough): {_yes(verdict.three_form_tile)}."
    if verdict.tilings is not None:
        yield f"Tilings: {verdict.tilings}"
    elif count:
        yield "The tilings could not be counted within the effort. Try a higher --effort."


def _yes(condition: bool | None) -> str:
    return "yes" if condition else "no"
