"""Find the corners that agree best with a set of taped lengths, by least squares.

Places and directions are complex numbers, x + iy, in millimeters. Corners count from 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Places = NDArray[np.complex128]
_Numbers = NDArray[np.float64]

_PULLS = (1, 0.1, 0.01, 0.001)
"""How hard a side is pulled toward its sketched direction, as a share of a length's weight.

The pull is let go in stages, so that each corner folds the way that the sketch does. The faint
pull that is left keeps the corners that no diagonal fixes as square as they can be.
"""
_STEPS_PER_PULL = 12
_SETTLED = 0.01
"""The fit is done when no corner moves by this many millimeters in a step."""
_MOST_PLAY = 100
"""A corner is loose if an error of 1 mm in the tapes could move it by more millimeters."""
_HELD = 3
"""How many coordinates the fit holds still: corner 0's x and y, and corner 1's x."""


class Tape(NamedTuple):
    """A measured distance between two corners: a side or a diagonal."""

    start: int
    end: int
    mm: float


@dataclass(frozen=True)
class Fit:
    """Corners that were fitted to `tapes`. Side 1 runs from 0 along the y axis."""

    corners: Places
    tapes: Sequence[Tape]

    def distance(self, start: int, end: int) -> float:
        return float(abs(self.corners[end] - self.corners[start]))

    @cached_property
    def misfits(self) -> list[float]:
        """How far each tape is from the distance between its fitted corners."""
        return [abs(self.distance(start, end) - mm) for start, end, mm in self.tapes]

    def loose_corners(self) -> list[int]:
        """Return the corners that could move with no change in any taped length."""
        variances = np.concatenate([np.zeros(_HELD), self._covariance.diagonal()])
        play = np.sqrt(variances.reshape(-1, 2).sum(axis=1))
        return [corner for corner, mm in enumerate(play) if mm > _MOST_PLAY]

    def shown_shares(self) -> list[float]:
        """Return, for each tape, the share of a slip in it that would show as the worst misfit.

        The share is about 0 for a tape that no others can contradict.
        """
        slopes = self._length_slopes([tape[:2] for tape in self.tapes])
        misfits = np.eye(len(self.tapes)) - slopes @ self._covariance @ slopes.T
        return list(map(float, abs(misfits).max(axis=0)))

    def is_known(self, start: int, end: int) -> bool:
        """Return whether the tapes fix the distance between two corners."""
        return bool(self.variances([(start, end)])[0] < _MOST_PLAY**2)

    def variances(self, pairs: Sequence[tuple[int, int]]) -> _Numbers:
        """Return the variance of the distance between each pair, where a tape's own is 1."""
        slopes = self._length_slopes(pairs)
        return np.asarray((slopes @ self._covariance * slopes).sum(axis=1))

    @cached_property
    def _covariance(self) -> _Numbers:
        slopes = self._length_slopes([tape[:2] for tape in self.tapes])
        return np.asarray(np.linalg.inv(_stiffness(slopes)))

    def _length_slopes(self, pairs: Sequence[tuple[int, int]]) -> _Numbers:
        links = _links(pairs, len(self.corners))
        return _slopes(links, np.exp(1j * np.angle(links @ self.corners)))


def fitted(sketch: Places, tapes: Sequence[Tape]) -> Fit:
    """Fit corners to `tapes`. `sketch` has each side as walked, and its first runs along y."""
    count, walked = len(sketch), abs(sketch)
    # The first guess is the walk, with its miss shared out among the sides.
    closed = sketch - sketch.sum() * walked / walked.sum()
    closed[0] = sketch[0]
    corners = closed.cumsum() - closed
    links = _links([tape[:2] for tape in tapes], count)
    lengths = np.array([tape.mm for tape in tapes])
    sides = _links([(corner, (corner + 1) % count) for corner in range(count)], count)
    for pull in _PULLS:
        # A short side is pulled harder, since a millimeter turns it farther.
        sideways = pull * np.sqrt(walked.mean() / walked) * 1j * sketch / walked
        for _ in range(_STEPS_PER_PULL):
            spans = links @ corners
            ways, stretch = np.exp(1j * np.angle(spans)), abs(spans) - lengths
            # A stretched tape resists a move across it, as a taut string does. Without this term,
            # Gauss-Newton steps would fling a corner that is nearly in line with its neighbors.
            taut = 1j * ways * np.sqrt(stretch.clip(0) / (lengths + stretch.clip(0)))
            slopes = [_slopes(links, ways), _slopes(sides, sideways), _slopes(links, taut)]
            errors = [stretch, (sides @ corners * sideways.conj()).real, np.zeros(len(tapes))]
            rows = np.vstack(slopes)
            # The normal equations are accurate enough, and far quicker than numpy's lstsq.
            step = np.linalg.solve(_stiffness(rows), -np.concatenate(errors) @ rows)
            corners = corners + np.concatenate([np.zeros(_HELD), step]).view(np.complex128)
            if abs(step).max() < _SETTLED:
                break
    return Fit(corners, tapes)


def _stiffness(slopes: _Numbers) -> _Numbers:
    """Return the matrix of the normal equations, with a tiny diagonal to keep it invertible."""
    return slopes.T @ slopes + 1e-9 * np.eye(slopes.shape[1])


def _links(pairs: Sequence[tuple[int, int]], corners: int) -> _Numbers:
    """Return the matrix that turns the corners into the span between each pair of them."""
    starts, ends = np.array(pairs).T
    return np.asarray(np.eye(corners)[ends] - np.eye(corners)[starts])


def _slopes(links: _Numbers, ways: Places) -> _Numbers:
    """Return how fast each span's length along `ways` changes with each x and y that may move."""
    return (links * ways[:, None]).view(np.float64)[:, _HELD:]
