"""Read a walk with a tape, such as ``right 6.2m, down 2.55m, left 6.2m``, as a closed shape.

Places and directions are complex numbers, x + iy, with y downward.
"""

import math
import re
from itertools import accumulate, pairwise
from typing import NamedTuple

from tileprint.errors import quoted
from tileprint.model.sites.contour import Contour, Side
from tileprint.readers.sites.checks import MAX_POINTS, length_text, taped_text
from tileprint.readers.sites.diagonals import Survey, read_diagonals, tape_slack
from tileprint.readers.sites.site_table import SiteTable
from tileprint.units import NO_BREAK

_SQUARE_WORDS = {
    1 + 0j: "right r rt east e →",
    0 + 1j: "down d dn south s ↓",
    -1 + 0j: "left l lt west w ←",
    0 - 1j: "up u north n ↑",
}
_SLANTED_WORDS = {
    1 + 1j: "down-right right-down dr south-east se ↘",
    -1 + 1j: "down-left left-down dl south-west sw ↙",
    -1 - 1j: "up-left left-up ul north-west nw ↖",
    1 - 1j: "up-right right-up ur north-east ne ↗",
}
_WORDS = _SLANTED_WORDS | _SQUARE_WORDS
_STEPS = {word.replace("-", ""): step for step, words in _WORDS.items() for word in words.split()}
_HYPHEN = "[-\N{HYPHEN}\N{NON-BREAKING HYPHEN}\N{EN DASH} ]?"
_DIRECTION = re.compile(
    f"(?<![a-z])({'|'.join(' '.join(_WORDS.values()).split()).replace('-', _HYPHEN)})(?![a-z])"
)
_BOW = re.compile(r"[\s,]*(?<![a-z])bow(?![a-z])[\s:]*")
_BETWEEN = " \t\n,;:"
_FILLER = re.compile(r"\b(?:then|and)\b")
_EXAMPLE = 'Write each direction and its length, as in "right 6.2m, down 2.55m, left 6.2m".'
_ADD_A_DIAGONAL = (
    "If the yard is out of square, give every side, tape across it from corner to corner, and "
    'add that, as in diagonals = [[1, 3, "LENGTH"]].'
)
_NOISE = 1e-6
"""Sums of lengths that differ by fewer millimeters are equal."""
_TRIANGLE_SWING = math.radians(30)
"""Three sides are read as a triangle only if each is within this angle of its walked direction."""


class _Leg(NamedTuple):
    """One side, as the walk gives it."""

    step: complex
    """The side's direction, as a key of `_WORDS`."""
    mm: float
    bow: float
    imperial: bool

    @property
    def span(self) -> complex:
        return self.step / abs(self.step) * self.mm

    @property
    def is_slanted(self) -> bool:
        return self.step in _SLANTED_WORDS


def walked_shape(table: SiteTable) -> tuple[Contour, str]:
    """Return the shape of a table's walk, from the datum on, and any remark on its tapes."""
    written = _legs(table)
    legs = [leg for leg in written if leg.mm]
    if not legs:
        raise table.error(f"walk has no length. {_EXAMPLE}")
    sketch, imperial = [leg.span for leg in legs], legs[0].imperial
    if table.values.get("diagonals", []) != []:
        diagonals = read_diagonals(table, len(legs))
        _refuse_turning_back(table, legs, is_closed=True)
        corners, remark = Survey(table, sketch, diagonals, imperial).corners()
    elif closed := _closed_as_worded(written):
        corners, remark = closed
        _refuse_turning_back(table, legs, is_closed=len(corners) == len(legs))
    elif _is_triangle(legs, triangle := Survey(table, sketch, (), imperial)):
        corners, remark = triangle.corners()
        remark = f"the walk is read as a triangle, in which {remark}"
    else:
        raise table.error(_miss(legs))
    return _contour(corners, [leg.bow for leg in legs]), remark


def _closed_as_worded(written: list[_Leg]) -> tuple[list[complex], str] | None:
    """Return the corners and a remark, or None if the walk's own directions do not close it.

    No tape gives a side at 45° exactly, so the slanted sides share out a small miss.
    """
    legs = [leg for leg in written if leg.mm]
    slanted = sum(leg.mm for leg in legs if leg.is_slanted)
    slack = tape_slack(max(leg.mm for leg in legs), legs[0].imperial) if slanted else _NOISE
    end = sum(leg.span for leg in legs)
    misses = [end]
    # The last side may be left out if the way home is square, and turns a corner at both its ends.
    # Otherwise it would hide a slip in a length.
    ends = written[0], written[-1]
    for home in (1, 1j):
        if all(not leg.mm or (leg.step / home).imag for leg in ends):
            misses.append((end / home).imag * home * 1j)
    miss = next((each for each in misses if abs(each) <= slack), None)
    if miss is None:
        return None
    spans = [leg.span - miss * leg.mm / slanted if leg.is_slanted else leg.span for leg in legs]
    corners = [0j, *accumulate(spans)]
    if abs(corners[-1]) <= _NOISE:
        corners.pop()
    if not slanted:
        return corners, ""
    within = taped_text(max(abs(miss), 1), legs[0].imperial)
    return corners, f"with its slanted sides at 45°, the walk closes within {within}."


def _is_triangle(legs: list[_Leg], survey: Survey) -> bool:
    """Return whether the walk sketches a triangle, whose sides fix it with no diagonal."""
    is_sketched = len(legs) == 3 and any(leg.is_slanted for leg in legs)
    return is_sketched and survey.is_like_sketch(_TRIANGLE_SWING)


def _contour(corners: list[complex], bows: list[float]) -> Contour:
    """Return the shape through `corners`. A side that was left out has no bow among `bows`."""
    points = [(round(corner.real, 4) + 0.0, round(corner.imag, 4) + 0.0) for corner in corners]
    ends = pairwise([*points, points[0]])
    outward = 1 if Contour(tuple(points)).is_clockwise else -1
    return Contour.of_sides(
        Side(start, end, outward * 2 * bow / math.dist(start, end) if bow and start != end else 0.0)
        for (start, end), bow in zip(ends, [*bows, 0], strict=False)
    )


def _refuse_turning_back(table: SiteTable, legs: list[_Leg], is_closed: bool) -> None:
    sides = list(enumerate(legs, 1))
    for (first, leg), (second, then) in pairwise(sides + sides[:1] if is_closed else sides):
        if then.step == -leg.step and not (leg.bow or then.bow):
            fix = _ADD_A_DIAGONAL
            if table.values.get("diagonals"):
                fix = "With diagonals, the walk must give its last side too."
            raise table.error(
                f"walk turns back on itself: side {first} goes {_name(leg.step)}, and side "
                f"{second} goes {_name(then.step)} along the same line. Check the directions. {fix}"
            )


def _miss(legs: list[_Leg]) -> str:
    """Return the message for a walk that does not close, with how far it goes each way."""
    has_slants, imperial = any(leg.is_slanted for leg in legs), legs[0].imperial
    text = taped_text if has_slants else length_text
    misses, sums, home = [], [], []
    for on, (behind, ahead) in ((1 + 0j, ("left of", "right of")), (1j, ("above", "below"))):
        totals = {way: sum(max(0, (leg.span / way).real) for leg in legs) for way in (on, -on)}
        if abs(by := totals[on] - totals[-on]) > _NOISE:
            misses.append(f"{text(abs(by), imperial)} {ahead if by > 0 else behind}")
            sums += [f"{_name(way)} {text(total, imperial)}" for way, total in totals.items()]
            home.append(-on if by > 0 else on)
    fix = _ADD_A_DIAGONAL
    if home == [legs[0].step]:
        way = _name(legs[0].step)
        fix = f"If it starts part way along a side, end it with the rest, going {way}. {fix}"
    sides = "With slants at 45°, its sides" if has_slants else "Its sides"
    return (
        f"walk does not close: it ends {' and '.join(misses)} its start. {sides} add up to "
        f"{', '.join(sums)}. Check those lengths. {fix}"
    )


def _name(step: complex) -> str:
    return _WORDS[step].split()[0]


def _legs(table: SiteTable) -> list[_Leg]:
    """Return the walk's sides as written. Messages number only the sides that have a length."""
    legs, number = [], 1
    for direction, words in _phrases(table):
        key = f"walk, side {number} ({direction})"
        distance, *bows = _BOW.split(words, maxsplit=1)
        length = table.length(key, distance)
        bow = table.signed_length(f"{key}, bow", bows[0]) if bows else 0.0
        step = _STEPS[re.sub(_HYPHEN, "", direction)]
        legs.append(_Leg(step, float(length.mm), bow, length.imperial))
        if length.mm:
            number += 1
    return legs


def _phrases(table: SiteTable) -> list[tuple[str, str]]:
    """Return each side's direction, and the words that give its length and its bow.

    The text is split at the directions and not at commas, so that a decimal comma is safe.
    """
    walk = table.values["walk"]
    if isinstance(walk, list) and all(isinstance(leg, str) for leg in walk):
        walk = "; ".join(walk)
    if not isinstance(walk, str):
        raise table.error(f"walk {quoted(walk)} is not text. {_EXAMPLE}")
    text = _FILLER.sub(" ", walk.lower().replace(NO_BREAK, " "))
    parts = [
        part.strip(_BETWEEN).rstrip(f"{_BETWEEN}.-*•")
        for part in _DIRECTION.split(text, MAX_POINTS + 1)
    ]
    directions, distances = parts[1::2], parts[::2]
    if len(directions) > MAX_POINTS:
        raise table.error(f"walk is past the limit of {MAX_POINTS:,} sides. Use fewer.")
    if any(map(_BOW.match, distances)):
        raise table.error('walk has a bow out of place. Write it as in "left 6m bow 600mm".')
    length_first = bool(distances[0][:1].isdigit() and not distances[-1])
    stray = distances.pop(-1 if length_first else 0)
    unknown = re.search(r"[,;\n][ \t]*(?!bow)([^\W\d]+)", "|".join([f";{stray}", *distances]))
    if unknown:
        raise table.error(
            f"walk has {quoted(unknown[1])}, which is not a direction. Use right, down, left or "
            "up, or two of them, as in down-right."
        )
    if stray or not directions:
        fault = f"has {quoted(stray)} with no direction" if stray else "is empty"
        raise table.error(f"walk {fault}. {_EXAMPLE}")
    return list(zip(directions, distances, strict=True))
