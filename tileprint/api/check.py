"""`check`: say whether a yard can be tiled and, if not, why."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Unpack

from tileprint.errors import UndecidedError
from tileprint.limits import MAX_SQUARES
from tileprint.model.yard import Square
from tileprint.options.keywords import YardKeywords
from tileprint.options.parse import parse_options
from tileprint.options.table import YARD_OPTIONS
from tileprint.pipeline.solving import advice, effort_of, solution_for, statue_moves
from tileprint.pipeline.yards import given_yard
from tileprint.solvers.advice import textbook_conditions
from tileprint.solvers.counting import count_tilings


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What `check` found."""

    tileable: bool | None
    """Whether whole tiles alone can cover the yard. None if that is undecided."""
    reason: str
    reason_code: str
    advice: str
    """What to try, or nothing if the yard is tileable."""
    fillers: int | None
    """The fewest found. None for a yard too large to search."""
    fillers_proven: bool
    statues: tuple[Square, ...]
    statue_moves: tuple[Square, ...]
    """Squares nearby where a lone statue would make the yard tileable."""
    seed: int | None
    """The seed that placed the random statues, if there are any."""
    tilings: int | None
    """How many tilings there are, if they were counted within the effort."""
    one_per_quadrant: bool | None
    """For four statues on a 2^k square, else None."""
    three_form_tile: bool | None


def check(*, count: bool = False, **options: Unpack[YardKeywords]) -> Verdict:
    """Decide whether a yard can be tiled. With `count`, also count its tilings."""
    parsed = parse_options(options, YARD_OPTIONS)
    given = given_yard(parsed)
    yard, piece, tilings = given.yard, given.piece, None
    if count:  # First, so that a yard too wide to count is refused at once.
        with suppress(UndecidedError):
            tilings = count_tilings(yard, piece, effort_of(parsed))
    solution = solution_for(given, parsed, fillers=yard.box.area <= MAX_SQUARES)
    moves = statue_moves(given, solution, parsed)
    one_per_quadrant, three_form_tile = textbook_conditions(yard) or (None, None)
    return Verdict(
        tileable=solution.tileable,
        reason=solution.reason,
        reason_code=solution.reason_code,
        advice="" if solution.tileable else advice(yard, piece, solution, moves, parsed),
        fillers=solution.fillers,
        fillers_proven=solution.fillers_proven,
        statues=yard.statues,
        statue_moves=tuple(moves),
        seed=given.seed,
        tilings=0 if count and solution.tileable is False else tilings,
        one_per_quadrant=one_per_quadrant,
        three_form_tile=three_form_tile,
    )
