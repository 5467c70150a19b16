"""Grade a typed tiling: find its grid and its statues, and any valid one passes."""

from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter

from tileprint.errors import counted
from tileprint.grading.faults import Rules, problem, review_grid
from tileprint.grading.reading.grid import NOT_TILED, Grid, too_many_squares
from tileprint.grading.reading.margins import cropped_to_statues, cropped_to_yard
from tileprint.grading.reading.readings import Reading, Rows, empty, readings
from tileprint.grading.review import Review
from tileprint.grading.untiled import guess_statues, missing_statues, unfinished_squares
from tileprint.limits import MAX_SQUARES
from tileprint.model.checker import Problem
from tileprint.model.yard import Square, Yard

_GIVE_STATUES = " If the puzzle has statues, give each with --statue, or leave the yard out."


def grade_grid(
    answer: str | Rows, name: str, yard: Yard | None, rules: Rules, statues: Sequence[Square] = ()
) -> Review:
    """Every fault of the grid in `answer`. `name` stands for it in messages.

    With no `yard`, the grid gives its own, and `statues`, if any, are where its statues must be.
    """
    if yard is None:
        return _best_alone(answer, name, rules, statues)
    if yard.box.area > MAX_SQUARES:
        raise too_many_squares("The yard")
    misfits = []
    for reading in readings(answer, name, size_known=True):
        for grid in reading.grids():
            if fitted := cropped_to_yard(grid, yard):
                return _remarked(_review_in_yard(fitted, yard, rules), reading)
        misfits.append(reading)
    return _wrong_size(misfits, name, yard)


def _best_alone(answer: str | Rows, name: str, rules: Rules, statues: Sequence[Square]) -> Review:
    """The first reading that is valid, else the one with the least share of squares at fault."""
    faulty = []
    for reading in readings(answer, name, size_known=False):
        area = reading.likeliest.written_box().area
        if not 0 < area <= MAX_SQUARES:
            raise too_many_squares(name) if area else empty(name)
        review = _review_alone(reading, rules, statues)
        if review.valid:
            return review
        at_fault = sum(len(fault.cells) for fault in review.problems if fault.code != "unfinished")
        faulty.append((at_fault / area, review))
    return min(faulty, key=itemgetter(0))[1]


def _review_in_yard(grid: Grid, yard: Yard, rules: Rules) -> Review:
    """A yard that needs a statue, and was given none, takes it from the grid.

    It takes no more than it needs, since they could stand for a tile that was left out.
    """
    holes = set(yard.holes())
    if not (yard.statues or rules.fillers) and (needed := yard.area % rules.piece.size):
        holes |= missing_statues(grid, holes, needed, rules.piece)
    review = review_grid(grid, holes, rules)
    if review.valid or yard.statues:
        return review
    marked, problems = guess_statues(grid, rules.piece) - holes, list(review.problems)
    for index in [n for n, each in enumerate(problems) if marked.intersection(each.cells)][-1:]:
        problems[index] = replace(problems[index], message=problems[index].message + _GIVE_STATUES)
    return replace(review, problems=tuple(problems))


def _wrong_size(misfits: Sequence[Reading], name: str, yard: Yard) -> Review:
    """Name the size of the reading that is most nearly a full rectangle of labels."""

    def labels_less_blanks(reading: Reading) -> int:
        grid = reading.likeliest
        return 2 * sum(sum(map(bool, row)) for row in grid.labels) - grid.written_box().area

    whole = [reading for reading in misfits if not reading.spans_heading]
    reading = max(reversed(whole or misfits), key=labels_less_blanks)
    box = reading.likeliest.written_box()
    if not box.area:
        raise empty(name)
    sizes = f"The grid is {box.rows}x{box.cols}, but the yard is {yard.rows}x{yard.cols}."
    return Review((Problem("wrong-size", sizes, ()),), reading.remarks)


def _review_alone(reading: Reading, rules: Rules, statues: Sequence[Square]) -> Review:
    """The review of a grid that has no yard to be held against."""
    review = _review_own_yard(reading.likeliest, rules, statues)
    # Only known statues can vouch for a less likely grid: they settle what each blank is.
    if statues and not review.valid:
        others = (_review_own_yard(grid, rules, statues) for grid in reading.others)
        review = next((other for other in others if other.valid), review)
    return _remarked(review, reading)


def _review_own_yard(grid: Grid, rules: Rules, statues: Sequence[Square]) -> Review:
    grid = cropped_to_statues(grid, set(statues))
    box = grid.box
    if beyond := [square for square in statues if not box.holds(square)]:
        lead = f"The grid is {box.rows}x{box.cols}, so it cannot have a statue at"
        return Review((problem("wrong-size", lead, beyond),))
    holes = set(statues) or guess_statues(grid, rules.piece)
    bare = [] if statues else unfinished_squares(grid, holes, rules.piece)
    review = review_grid(grid, holes.union(bare, grid.squares_with(frozenset(NOT_TILED))), rules)
    if not bare:
        return review
    lead = f"The grid looks unfinished: {counted(len(bare), 'square')} have no tile, at"
    unfinished = problem("unfinished", lead, bare, " If they are statues, give --statue or --map.")
    return Review((unfinished, *review.problems))


def _remarked(review: Review, reading: Reading) -> Review:
    return replace(review, remarks=reading.remarks + review.remarks)
