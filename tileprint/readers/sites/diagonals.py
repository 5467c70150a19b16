"""Fix the corners of a walk by its diagonals, and judge how well all its tapes agree."""

import cmath
import math
import warnings
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import shapely

from tileprint.errors import InputError, TileprintWarning, listed, quoted
from tileprint.readers.sites.checks import taped_text
from tileprint.readers.sites.fitting import Fit, Tape, fitted
from tileprint.readers.sites.site_table import SiteTable
from tileprint.units import INCH, tape_step

_MOST_SIDES = 50
_MOST_DIAGONALS = 150
_MOST_SWING = math.radians(60)
"""A fitted side may point at most this far from the direction that the walk gives it."""
_LIKE_A_SIDE = 0.02
"""A walk that misses its start by this share of its length may have left out a side."""
_UNNAMED_SLIP = 75
"""The manual promises to name each length in which a slip of more millimeters could pass."""
_ANY_SLIP = 1000
"""A length counts as unchecked if a slip of this many millimeters in it could pass."""
_SUSPECTS_TRIED = 16
_MOST_NAMED = 8
_EXAMPLE = 'Give two corners and the length between them, as in diagonals = [[1, 3, "7.15m"]].'


def tape_slack(longest: float, imperial: bool) -> float:
    """Return the millimeters by which a sound tape may miss, through rounding and sag.

    This is strict, because a fit spreads a slip: each tape shows only about a quarter of it.
    """
    return max(float(INCH) / 2 if imperial else 10, longest / 2000)


@dataclass(frozen=True)
class Survey:
    """All the tapes of one shape: its sides, and then its diagonals."""

    table: SiteTable
    sketch: Sequence[complex]
    """Each side as the walk gives it: its length, in the direction that the walk names."""
    diagonals: Sequence[Tape]
    imperial: bool

    @property
    def tapes(self) -> list[Tape]:
        count = len(self.sketch)
        sides = (Tape(n, (n + 1) % count, abs(side)) for n, side in enumerate(self.sketch))
        return [*sides, *self.diagonals]

    def corners(self) -> tuple[list[complex], str]:
        """Return the corners, and a remark on how well the tapes agree.

        Tapes that cannot all be right are refused. Corners that they leave loose get a warning.
        """
        fit = self._fitted(self.tapes)
        if not self._agrees(fit):
            raise self._disagreement(fit)
        swing, side = self._swing(fit)
        if swing > _MOST_SWING:
            raise self.table.error(
                f"with these lengths, side {side + 1} would point {math.degrees(swing):.0f}° away "
                "from its direction in the walk. Check the lengths and the numbers of the corners, "
                "and that the walk gives every side, the last one too."
            )
        self._check_straight_corners(fit)
        if loose := fit.loose_corners():
            warnings.warn(self._looseness(fit, loose), TileprintWarning, stacklevel=2)
        return [complex(corner) * self._heading for corner in fit.corners], self._agreement(fit)

    def is_like_sketch(self, within: float) -> bool:
        """Return whether the tapes agree, with each side `within` radians of the walk's."""
        fit = self._fitted(self.tapes)
        return self._agrees(fit) and self._swing(fit)[0] <= within

    def _swing(self, fit: Fit) -> tuple[float, int]:
        """Return the widest angle between a fitted side and its walked direction, and its index."""
        sides = (np.roll(fit.corners, -1) - fit.corners) * self._heading
        swings = [
            abs(cmath.phase(side / way)) for side, way in zip(sides, self.sketch, strict=True)
        ]
        return max(swings), swings.index(max(swings))

    def _check_straight_corners(self, fit: Fit) -> None:
        """Refuse or warn of a corner where the walk goes straight on, if its place is in doubt.

        At such a corner, the walk does not show which way the outline bends.
        """
        count, with_diagonal = (
            len(self.sketch),
            {end for tape in self.diagonals for end in tape[:2]},
        )
        for corner in range(count):
            if abs(cmath.phase(self.sketch[corner] / self.sketch[corner - 1])) > 0.1:
                continue
            before, after = (corner - 1) % count, (corner + 1) % count
            first, middle, last = fit.corners[[before, corner, after]]
            off_line = abs(((middle - first) / (last - first)).imag * abs(last - first))
            is_bent = off_line > tape_slack(abs(last - first), self.imperial)
            if is_bent and corner not in with_diagonal and fit.is_known(before, after):
                raise self.table.error(
                    f"corner {corner + 1} stands {self._text(off_line)} out of line, but the tapes "
                    "cannot tell whether inward or outward. Add a diagonal from that corner."
                )
            miss_across = abs((sum(self.sketch) / self._heading).real)
            if corner == 0 and miss_across > _LIKE_A_SIDE * sum(map(abs, self.sketch)):
                warnings.warn(
                    f"{self.table.place}: the walk ends the way that it starts, but "
                    f"{self._text(miss_across)} to one side. If its last side was left out, add "
                    "that: with diagonals, every side must be given.",
                    TileprintWarning,
                    stacklevel=2,
                )

    @property
    def _heading(self) -> complex:
        """The rotation that takes a fit, whose side 1 runs along y, to the walk's directions."""
        return self.sketch[0] / abs(self.sketch[0]) / 1j

    def _fitted(self, tapes: Sequence[Tape]) -> Fit:
        return fitted(np.array(self.sketch) / self._heading, tapes)

    def _agrees(self, fit: Fit) -> bool:
        return max(fit.misfits) <= self._slack(fit)

    def _slack(self, fit: Fit) -> float:
        return tape_slack(max(tape.mm for tape in fit.tapes), self.imperial)

    def _agreement(self, fit: Fit) -> str:
        """Return a remark on how well the tapes agree, and on the slips that could still hide."""
        slack, step = self._slack(fit), float(INCH) / 2 if self.imperial else 10
        unchecked, weak = [], defaultdict(list)
        for tape, share in zip(fit.tapes, fit.shown_shares(), strict=True):
            if share * _ANY_SLIP < slack:
                unchecked.append(tape)
            elif share * _UNNAMED_SLIP < slack:
                weak[math.ceil(slack / share / step) * step].append(tape)
        if len(unchecked) == len(fit.tapes):
            return "no tape checks another, so a slip in a length would not show."
        remark = f"the tapes agree within {self._text(max(*fit.misfits, 1))}."
        if unchecked:
            remark += f" No other tape checks {listed(map(self._name, unchecked))}."
        if weak:
            slips = (
                f"{self._text(mm)} in {listed(map(self._name, weak[mm]))}"
                for mm in sorted(weak, reverse=True)
            )
            remark += f" A slip could still hide, of up to about {'; '.join(slips)}."
        if unchecked or weak:
            remark += " Tape each length named here twice."
        return remark

    def _looseness(self, fit: Fit, loose: list[int]) -> str:
        numbers = listed([corner + 1 for corner in loose], "and", most=_MOST_NAMED)
        corners = (
            f"corner {numbers}, so it is" if len(loose) == 1 else f"corners {numbers}, so they are"
        )
        start, end = _most_telling(fit)
        return (
            f"{self.table.place}: no diagonal fixes {corners} drawn as near to the walk's "
            f"directions as the lengths allow. Tape from corner {start + 1} to corner {end + 1}, "
            "and add that to diagonals."
        )

    def _disagreement(self, fit: Fit) -> InputError:
        """Return the error that names each tape without which all the others would agree."""
        tapes, should_be = self.tapes, {}
        worst_first = sorted(range(len(tapes)), key=lambda index: -fit.misfits[index])
        for index in sorted(worst_first[:_SUSPECTS_TRIED]):
            rest = self._fitted(tapes[:index] + tapes[index + 1 :])
            if self._agrees(rest) and self._swing(rest)[0] <= _MOST_SWING:
                should_be[tapes[index]] = rest.distance(*tapes[index][:2])
        if len(should_be) == 1:
            ((tape, mm),) = should_be.items()
            fix = (
                f"Tape {self._name(tape)} again: it is given as {self._text(tape.mm)}, and the "
                f"others make it about {self._text(mm)}."
            )
        elif len(should_be) == len(tapes):
            fix = "The slip could be in any side or diagonal, so tape them all again."
        elif should_be:
            fix = (
                f"The slip could be in {self._names(list(should_be), 'or')}, and the other tapes "
                "cannot tell which. Tape those again."
            )
        else:
            worst = self._names([tapes[index] for index in worst_first[:3]], "and")
            fix = (
                "No one length explains it. Check the numbers of the corners, and that the walk "
                f"gives every side. Then tape again, starting with {worst}."
            )
        # The miss is rounded up and the limit down, so that the two never read the same.
        step = float(tape_step(self.imperial))
        miss = math.ceil(max(fit.misfits) / step) * step
        limit = math.floor(round(self._slack(fit) / step, 6)) * step
        return self.table.error(
            "the lengths cannot all be right: the shape that fits best misses one by "
            f"{self._text(miss)}, past the limit of {self._text(limit)}. {fix}"
        )

    def _name(self, tape: Tape) -> str:
        if tape in self.diagonals:
            return f"diagonal {tape.start + 1}-{tape.end + 1}"
        return f"side {tape.start + 1}"

    def _names(self, tapes: Sequence[Tape], last: str) -> str:
        return listed(map(self._name, tapes), last, most=_MOST_NAMED)

    def _text(self, mm: float) -> str:
        return taped_text(mm, self.imperial)


def _most_telling(fit: Fit) -> tuple[int, int]:
    """Return the two corners that are most worth taping between.

    Their distance is the least known, and the line between them stays in the shape if possible.
    """
    points = [(corner.real, corner.imag) for corner in fit.corners]
    pairs = list(combinations(range(len(points)), 2))
    shape = shapely.Polygon(points).buffer(1)
    lines = shapely.linestrings([[points[start], points[end]] for start, end in pairs])
    worth = fit.variances(pairs) * np.where(shapely.covers(shape, lines), 1, 1e-4)
    return pairs[int(worth.argmax())]


def read_diagonals(table: SiteTable, corners: int) -> list[Tape]:
    """Return the table's ``diagonals``, for a walk with that many corners."""
    entries = table.values["diagonals"]
    if not isinstance(entries, list):
        raise table.error(f"diagonals {quoted(entries)} is not a list. {_EXAMPLE}")
    if not isinstance(entries[0], list):  # One diagonal, without the outer brackets.
        entries = [entries]
    if corners > _MOST_SIDES or len(entries) > _MOST_DIAGONALS:
        raise table.error(
            f"a walk with diagonals is limited to {_MOST_SIDES} sides and {_MOST_DIAGONALS} "
            "diagonals. Use fewer, or give the corners as points."
        )
    return [_diagonal(table, entry, corners) for entry in entries]


def _diagonal(table: SiteTable, entry: Any, corners: int) -> Tape:
    if not (isinstance(entry, list) and len(entry) == 3 and all(map(_is_number, entry[:2]))):
        raise table.error(f"diagonals has {quoted(entry)}, which is not a diagonal. {_EXAMPLE}")
    start, end = map(int, entry[:2])
    key = f"diagonal {start}-{end}"
    counting = "Corner 1 is where the walk starts. With diagonals, it must give its last side too."
    for corner in (start, end):
        if not 1 <= corner <= corners:
            raise table.error(
                f"{key}: there is no corner {corner}, as the walk has {corners} sides. {counting}"
            )
    if (start - end) % corners in (0, 1, corners - 1):
        fault = "joins a corner to itself" if start == end else "is a side of the walk"
        raise table.error(f"{key} {fault}. {counting}")
    return Tape(start - 1, end - 1, table.size(key, entry[2]))


def _is_number(corner: Any) -> bool:
    """Return whether a value can number a corner, with or without quotes."""
    return str(corner).isdecimal() and len(str(corner)) < 10
