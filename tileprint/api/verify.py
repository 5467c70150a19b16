"""`verify`: check someone's tiling, as a saved plan or a typed grid."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, Unpack, runtime_checkable

from tileprint.errors import InputError
from tileprint.grading.faults import Rules
from tileprint.grading.grade import grade_grid
from tileprint.grading.reading.readings import Rows
from tileprint.grading.review import Review
from tileprint.model.checker import Problem, name_squares
from tileprint.model.tile import Piece
from tileprint.model.tiling import Tiling
from tileprint.model.yard import Square, Yard
from tileprint.options import values
from tileprint.options.parse import parse_one, parse_options
from tileprint.options.table import YARD_OPTIONS, YARD_SOURCES, Options, StrPath, YardKeywords
from tileprint.pipeline.saved_plans import refuse_site
from tileprint.pipeline.yards import given_yard
from tileprint.readers.plans import SavedPlan, is_json, parse_plan, plan_from
from tileprint.readers.text import input_name, read_text

__all__ = ["Answer", "Assignment", "Review", "verify"]


@runtime_checkable
class Tiled(Protocol):
    """A `Plan`. Importing that class would load the drawing code, which checking never needs."""

    @property
    def tiling(self) -> Tiling: ...

    def render(self, format: str) -> bytes: ...


Answer = StrPath | Tiled | Mapping[str, Any] | Rows


def verify(file: Answer, *, strict: bool = False, **options: Unpack[YardKeywords]) -> Review:
    """Check a tiling. Any valid one passes. With a yard, it must tile that yard.

    `file` is a path, a `Plan` or its dict, or a grid's rows: strings, or lists of labels.
    With `strict`, tiles that touch must have different labels.
    """
    return Assignment.of(options, strict).review(file)


@dataclass(frozen=True)
class Assignment:
    """What answers must tile. It is worked out once, however many they are."""

    options: Options
    yard: Yard | None
    statues: tuple[Square, ...]
    rules: Rules

    @classmethod
    def of(cls, keywords: Mapping[str, object], strict: object) -> "Assignment":
        options = parse_options(keywords, YARD_OPTIONS)
        if "random" in options.statue and options.seed is None:
            raise InputError(
                "--statue random needs the --seed that placed it. Give that, or the square."
            )
        yard, piece, statues = None, Piece(options.piece or Piece.TROMINO), _bare_statues(options)
        if statues is None:
            given = given_yard(options)
            refuse_site(given.saved, "verify")
            yard, piece, statues = given.yard, given.piece, given.yard.statues
        rules = Rules(piece, options.fillers, parse_one("strict", values.flag, strict))
        return cls(options, yard, statues, rules)

    def review(self, answer: Answer) -> Review:
        if isinstance(answer, Mapping):
            return self._review_plan(plan_from(answer, "The plan"))
        if isinstance(answer, Tiled):
            return self._review_plan(parse_plan(answer.render("json").decode(), "The plan"))
        if isinstance(answer, Tiling):
            raise InputError("The answer is a Tiling. Give its Plan, or its grid().")
        if isinstance(answer, Iterable) and not isinstance(answer, str | bytes | os.PathLike):
            return grade_grid(answer, "The answer", self.yard, self.rules, self.statues)
        path = parse_one("file", values.path, answer)
        text, name = read_text(path, self.options.encoding), input_name(path)
        if is_json(text):
            return self._review_plan(parse_plan(text, name))
        return grade_grid(text, name, self.yard, self.rules, self.statues)

    def _review_plan(self, plan: SavedPlan) -> Review:
        piece = self.rules.piece if self.options.piece or self.options.plan else plan.piece
        return Review((*_differences(plan, self.yard, piece, self.statues), *plan.problems()))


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
