"""`verify`: check someone's tiling, as a saved plan or a typed grid."""

from dataclasses import dataclass
from typing import Unpack

from tileprint.errors import InputError
from tileprint.grading.grade import grade_grid
from tileprint.model.checker import Problem, name_squares
from tileprint.model.tile import Piece
from tileprint.model.yard import Square, Yard
from tileprint.options import values
from tileprint.options.keywords import StrPath, YardKeywords
from tileprint.options.parse import parse_one, parse_options
from tileprint.options.table import YARD_OPTIONS, YARD_SOURCES, Options
from tileprint.pipeline.yards import given_yard
from tileprint.readers.plans import SavedPlan, parse_plan
from tileprint.readers.text import read_text


@dataclass(frozen=True)
class Review:
    """What `verify` found."""

    problems: tuple[Problem, ...]
    """Each has a stable ``code``, a ``message`` and its ``cells``."""

    @property
    def valid(self) -> bool:
        return not self.problems


def verify(file: StrPath, **options: Unpack[YardKeywords]) -> Review:
    """Check the tiling in `file`. Any valid one passes. With a yard, it must tile that yard."""
    parsed, path = parse_options(options, YARD_OPTIONS), parse_one("file", values.path, file)
    if "random" in parsed.statue and parsed.seed is None:
        raise InputError(
            "--statue random needs the --seed that placed it. Give that, or the square."
        )
    yard, piece, statues = None, Piece(parsed.piece or Piece.TROMINO), _bare_statues(parsed)
    if statues is None:
        given = given_yard(parsed)
        yard, piece, statues = given.yard, given.piece, given.yard.statues
    text = read_text(path)
    if not text.lstrip().startswith("{"):
        fillers = parsed.fillers
        return Review(
            tuple(grade_grid(text, str(path), yard, piece, fillers=fillers, statues=statues))
        )
    plan = parse_plan(text, str(path))
    asked_piece = piece if parsed.piece or parsed.plan else plan.piece
    return Review((*_differences(plan, yard, asked_piece, statues), *plan.problems()))


def _bare_statues(options: Options) -> tuple[Square, ...] | None:
    """The statues, if they are all that is known of the yard. None if there is a yard."""
    if any(getattr(options, name) is not None for name in YARD_SOURCES):
        return None
    squares = tuple(statue for statue in options.statue if isinstance(statue, tuple))
    if options.block or len(squares) < len(options.statue):
        raise InputError("--block, center and random need the yard. Add --k, --size or --map.")
    return squares


def _differences(
    plan: SavedPlan, yard: Yard | None, piece: Piece, statues: tuple[Square, ...]
) -> list[Problem]:
    """How a plan's own yard differs from the one that it was asked to tile."""
    own = plan.yard
    if yard and own.box != yard.box:
        sizes = f"The plan is {own.rows}x{own.cols}, but the yard is {yard.rows}x{yard.cols}."
        return [Problem("wrong-size", sizes, ())]
    problems = []
    if plan.piece is not piece:
        problems.append(
            Problem("wrong-shape", f"The plan is of {plan.piece}es, not {piece}es.", ())
        )
    asked = {*(statues or own.statues), *(yard or own).blocked, *(yard or own).outside}
    if differing := sorted(asked.symmetric_difference(own.holes())):
        message = (
            f"The plan's statues and blocks differ from the yard's at {name_squares(differing)}."
        )
        problems.append(Problem("wrong-yard", message, tuple(differing)))
    return problems
