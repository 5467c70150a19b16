"""Read a walk with a tape: ``right 6.2m, down 2.55m, left 6.2m``."""

import re
from fractions import Fraction
from itertools import pairwise

from tileprint.errors import quoted
from tileprint.model.sites.contour import Point
from tileprint.readers.sites.checks import MAX_POINTS
from tileprint.readers.sites.site_table import SiteTable
from tileprint.units import NO_BREAK, format_length

_Step = tuple[int, int]
_HEADINGS = {
    (1, 0): "right r rt east e →",
    (0, 1): "down d dn south s ↓",
    (-1, 0): "left l lt west w ←",
    (0, -1): "up u north n ↑",
}
_STEPS = {word: step for step, words in _HEADINGS.items() for word in words.split()}
_DIRECTION = re.compile(rf"(?<![a-z])({'|'.join(_STEPS)})(?![a-z])")
_BETWEEN = " \t\n,;:"
_FILLER = re.compile(r"\b(?:then|and)\b")
_SLANTS = "If a side slants, or the yard is out of square, give its corners as points."


def walk_corners(table: SiteTable) -> list[Point]:
    """The corners, from the datum on."""
    x = y = Fraction(0)
    corners, imperial = [(x, y)], False
    totals = dict.fromkeys(_HEADINGS, Fraction(0))
    steps: dict[int, _Step] = {}
    for number, (direction, distance) in enumerate(_legs(table), 1):
        length = table.length(f"walk, side {number} ({direction})", distance)
        across, down = _STEPS[direction]
        x, y, imperial = x + across * length.mm, y + down * length.mm, length.imperial
        corners.append((x, y))
        totals[across, down] += length.mm
        if length.mm:
            steps[number] = across, down
    if (x or y) and not _leaves_a_side(corners):
        raise table.error(_miss(totals, next(iter(steps.values())), imperial))
    sides = list(steps.items())
    for (first, step), (second, then) in pairwise(sides if x or y else sides + sides[:1]):
        if then == (-step[0], -step[1]):
            raise table.error(
                f"walk turns back on itself: side {first} goes {_name(step)}, and side {second} "
                f"goes {_name(then)} along the same line. Check the directions. {_SLANTS}"
            )
    return [(float(x), float(y)) for x, y in corners]


def _miss(totals: dict[_Step, Fraction], first: _Step, imperial: bool) -> str:
    """`totals` has how far the walk goes each way, and `first` is the way that it sets out."""
    misses, sums, home = [], [], []
    for on, back, words in (
        ((1, 0), (-1, 0), ("left of", "right of")),
        ((0, 1), (0, -1), ("above", "below")),
    ):
        if by := totals[on] - totals[back]:
            misses.append(f"{format_length(abs(by), imperial)} {words[by > 0]}")
            sums += [f"{_name(way)} {format_length(totals[way], imperial)}" for way in (on, back)]
            home.append(back if by > 0 else on)
    fix = _SLANTS
    if home == [first]:
        fix = (
            f"If it starts part way along a side, end it with the rest, going {_name(first)}. {fix}"
        )
    return (
        f"walk does not close: it ends {' and '.join(misses)} its start. Its sides add up to "
        f"{', '.join(sums)}. Check those lengths. {fix}"
    )


def _name(step: _Step) -> str:
    return _HEADINGS[step].split()[0]


def _leaves_a_side(corners: list[tuple[Fraction, Fraction]]) -> bool:
    """Whether the way home turns a corner at both ends. If not, it hides a slip in a length."""
    x, y = corners[-1]
    if x and y:
        return False
    along = 0 if x else 1
    return corners[1][along] == 0 and corners[-2][along] == corners[-1][along]


def _legs(table: SiteTable) -> list[tuple[str, str]]:
    """Each side's direction and length. Directions part them, so a decimal comma is safe."""
    walk = table.values["walk"]
    if isinstance(walk, list) and all(isinstance(leg, str) for leg in walk):
        walk = "; ".join(walk)
    example = 'Write each direction and its length, as in "right 6.2m, down 2.55m, left 6.2m".'
    if not isinstance(walk, str):
        raise table.error(f"walk {quoted(walk)} is not text. {example}")
    text = _FILLER.sub(" ", walk.lower().replace(NO_BREAK, " "))
    parts = [
        part.strip(_BETWEEN).rstrip(f"{_BETWEEN}.-*•")
        for part in _DIRECTION.split(text, MAX_POINTS + 1)
    ]
    directions, distances = parts[1::2], parts[::2]
    if len(directions) > MAX_POINTS:
        raise table.error(f"walk is past the limit of {MAX_POINTS:,} sides. Use fewer.")
    length_first = bool(distances[0][:1].isdigit() and not distances[-1])
    stray = distances.pop(-1 if length_first else 0)
    unknown = re.search(r"[,;\n][ \t]*([^\W\d]+)", "|".join([f";{stray}", *distances]))
    if unknown:
        raise table.error(
            f"walk has {quoted(unknown[1])}, which is not a direction. Use right, down, left or up."
        )
    if stray or not directions:
        fault = f"has {quoted(stray)} with no direction" if stray else "is empty"
        raise table.error(f"walk {fault}. {example}")
    return list(zip(directions, distances, strict=True))
