"""``tileprint verify``"""

import glob
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tileprint.api.verify import Assignment, Review
from tileprint.cli import console
from tileprint.cli.exits import ExitCode
from tileprint.cli.outputs import STDOUT
from tileprint.cli.params import JSON, Param, argument, option, shared
from tileprint.errors import InputError, counted
from tileprint.files import Staging, check_target, identity
from tileprint.grading.gradebook import gradebook_csv
from tileprint.model.checker import Problem
from tileprint.options.table import FILE_OPTIONS, YARD_OPTIONS
from tileprint.progress import track
from tileprint.readers.text import input_name

PARAMS = (
    argument("file", "Typed grids or JSON plans. - is standard input.", repeats=True),
    *shared(YARD_OPTIONS),
    option("strict", "", "Tiles that touch must have different labels."),
    Param("output", ("-o", "--output"), "FILE.csv", "Write a row for each file."),
    JSON,
)
EXAMPLES = (
    "tileprint verify answer.txt",
    "tileprint verify answer.txt --k 3 --statue 4,6 --json",
    "tileprint verify *.txt --k 3 --statue 4,6 -o grades.csv",
)


def run(
    file: Sequence[str],
    strict: bool = False,
    output: str | None = None,
    as_json: bool = False,
    **options: Any,
) -> None:
    """Check people's tilings. Any valid one passes; the exit code is 1 if one is faulty."""
    files = list(dict.fromkeys(name for pattern in file for name in _matches(pattern)))
    if output in STDOUT and as_json:
        raise InputError("--json and -o - both print. Leave one out, or name a file with -o.")
    target = None if output is None or output in STDOUT else _target(output, files, options)
    assignment = Assignment.of(options, strict)
    if len(files) == 1 and output is None:
        review = _review(assignment, files[0])
        _show_one(review, as_json)
        sys.exit(_exit_code(review))
    reviews = [
        (input_name(Path(name)) if name == "-" else name, _review_any(assignment, name))
        for name in track("Checking answers", files, len(files))
    ]
    if target:
        with Staging() as staging:
            staging.add(target, gradebook_csv(reviews))
        console.message(f"Wrote {target}")
    if output in STDOUT:
        console.result(gradebook_csv(reviews))
    elif len(reviews) == 1:
        _show_one(reviews[0][1], as_json)
    else:
        _show_all(reviews, as_json)
    sys.exit(ExitCode.DONE if all(review.valid for _, review in reviews) else ExitCode.FAILED)


def _matches(pattern: str) -> list[str]:
    """Windows shells leave ``*.txt`` to the program."""
    if os.path.lexists(pattern):
        return [pattern]
    return sorted(glob.glob(pattern)) or [pattern]  # noqa: PTH207 (pathlib takes no full path)


def _target(output: str, files: Sequence[str], options: Mapping[str, str]) -> Path:
    target = check_target(output)
    if target.suffix.lower() != ".csv":
        raise InputError(f"-o {output} is not a CSV file. Name one, as in -o grades.csv.")
    read = [*files, *(options[name] for name in FILE_OPTIONS if name in options)]
    if identity(target) in {identity(Path(name)) for name in read}:
        raise InputError(f"{target} is read by this command too. Write to another name.")
    return target


def _review(assignment: Assignment, file: str) -> Review:
    if file != "-" and os.path.isdir(file):  # Path.is_dir raises on a name that is too long.
        raise InputError(f"{file} is a folder. Name its files, as in {Path(file, '*.txt')}.")
    return assignment.review(file)


def _review_any(assignment: Assignment, file: str) -> Review:
    """One file that cannot be read does not stop the rest."""
    try:
        return _review(assignment, file)
    except InputError as error:
        return Review((Problem("unreadable", f"Not read: {error}", ()),))


def _exit_code(review: Review) -> ExitCode:
    codes = {problem.code for problem in review.problems}
    if not codes:
        return ExitCode.DONE
    return ExitCode.UNDECIDED if codes == {"undecided"} else ExitCode.FAILED


def _show_one(review: Review, as_json: bool) -> None:
    if as_json:
        console.json_result({"valid": review.valid, "problems": asdict(review)["problems"]})
    else:
        console.result("\n".join(_verdict(review)))
    for remark in review.remarks:
        console.message(remark)


def _show_all(reviews: Sequence[tuple[str, Review]], as_json: bool) -> None:
    if as_json:
        console.json_result(
            [{"file": name, "valid": review.valid, **asdict(review)} for name, review in reviews]
        )
        return
    for name, review in reviews:
        first_fault = list(_verdict(review))[:2]
        console.result(" ".join([f"{name}:", *first_fault, *review.remarks]))
    valid = sum(review.valid for _, review in reviews)
    console.message(f"Valid: {valid:,} of {counted(len(reviews), 'answer')}.")


def _verdict(review: Review) -> Iterator[str]:
    yield "Valid." if review.valid else f"Not valid: {counted(len(review.problems), 'fault')}."
    yield from (problem.message for problem in review.problems)
