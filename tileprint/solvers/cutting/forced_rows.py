"""Find the rows of poor pieces that a revision's fixed grid forces, and a gap that spares each."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from math import floor
from typing import NamedTuple

import shapely

from tileprint.errors import InputError, NoTilingError
from tileprint.model.sites.contour import SLACK, Contour, Side
from tileprint.model.sites.paving import Paving
from tileprint.model.sites.pieces import is_under
from tileprint.model.sites.site import Obstacle
from tileprint.solvers.cutting.repave import repave
from tileprint.units import tape_step

_FEWEST = 4
"""It takes this many poor pieces along one wall to make a row."""
_MOST_ROWS = 4
"""The most rows that are tried, longest first, since each try costs another revision."""


class Wall(NamedTuple):
    """A straight side that runs along the grid, or within half a square of doing so."""

    obstacle: Obstacle | None
    """What the side belongs to, or None for the outline."""
    side: Side
    axis: int
    """0 for a wall that is placed by its x, and 1 for one that is placed by its y."""
    outward: int
    """1 if that coordinate rises from the paving toward the wall, and else -1."""

    @property
    def place(self) -> float:
        """The coordinate of the wall's end that leaves the paving the most room."""
        return self.outward * max(self.outward * end[self.axis] for end in self.side[:2])


class ForcedRow(NamedTuple):
    wall: Wall
    pieces: int
    """How many new pieces along the wall are fragile or under half a tile."""
    wider_by: float
    """A gap that is this much wider at the wall's `place` spares the row."""
    more_tiles: int
    more_cuts: int
    """The row costs `more_tiles` and `more_cuts`, against a revision with the wider gap."""


def forced_rows(old: Paving, new: Paving, keep: Collection[int]) -> list[ForcedRow]:
    """List the rows of poor pieces that `new` has gained over `old`, which is on the same grid.

    A row is listed only if a trial revision with the wider gap is seen to spare it.
    """
    poor = _new_poor_pieces(old, new)
    rows = [(wall, _along(wall, poor, new)) for wall in _walls(new)] if poor else []
    rows = [(wall, pieces) for wall, pieces in rows if len(pieces) >= _FEWEST]
    rows.sort(key=lambda row: -len(row[1]))
    found = []
    for wall, pieces in rows[:_MOST_ROWS]:
        for move in _moves(wall, pieces, old):
            trial = _with_wall_moved(wall, move, old, new, keep)
            if trial is None or len(trial.cuts) >= len(new.cuts):
                continue
            left = _along(wall, _new_poor_pieces(old, trial), trial, move)
            if len(left) < max(_FEWEST, len(pieces) / 4):
                costs = len(new) - len(trial), len(new.cuts) - len(trial.cuts)
                found.append(ForcedRow(wall, len(pieces), move, *costs))
                break
    return found


def _new_poor_pieces(old: Paving, new: Paving) -> list[shapely.Polygon]:
    before = set(old.cuts.values())
    return [
        new.polygon(number)
        for number, rings in new.cuts.items()
        if rings not in before
        and (is_under(new.share(number), 1 / 2) or number in new.fragile_pieces)
    ]


def _along(
    wall: Wall, pieces: list[shapely.Polygon], paving: Paving, moved: float = 0
) -> list[shapely.Polygon]:
    """Pick the pieces that lie against a wall, which may have been `moved` in."""
    line, site = shapely.LineString(wall.side[:2]), paving.site
    return [piece for piece in pieces if line.distance(piece) <= site.gap + site.crumb + moved]


def _walls(paving: Paving) -> Iterator[Wall]:
    site = paving.site
    for obstacle in (None, *site.obstacles):
        contour = obstacle.contour if obstacle else site.outline
        # A side has the paving on its right if it runs clockwise round the paving.
        turn = 1 if contour.is_clockwise == (obstacle is None) else -1
        for side in contour.sides:
            right, down = (end - start for start, end in zip(side.start, side.end, strict=True))
            if not side.bulge and min(abs(right), abs(down)) < site.cell.mm / 2:
                axis, ahead = (0, down) if abs(down) > abs(right) else (1, -right)
                yield Wall(obstacle, side, axis, turn if ahead > 0 else -turn)


def _moves(wall: Wall, pieces: list[shapely.Polygon], old: Paving) -> list[float]:
    """List how far to move a wall in, so that the paving ends on a grid line or at its old edge.

    The moves are in steps of a tape, under half a square, and from the least.
    """
    cell, step = float(old.site.cell.mm), float(tape_step(old.site.cell.imperial))
    line = shapely.LineString(wall.side[:2])
    edge = wall.place - wall.outward * min(map(line.distance, pieces))
    beside = line.buffer(cell, cap_style="flat").intersection(old.site.region)
    depths = [(edge - old.origin[wall.axis]) * wall.outward % cell]
    if not beside.is_empty:
        depths.append(min((edge - at) * wall.outward for at in beside.bounds[wall.axis :: 2]))
    moves = {floor((depth + SLACK) / step) * step for depth in depths}
    return sorted(move for move in moves if 0 < move < cell / 2)


def _with_wall_moved(
    wall: Wall, move: float, old: Paving, new: Paving, keep: Collection[int]
) -> Paving | None:
    """Revise `old` again, with a block against the wall. Return None if that cannot be done."""
    low, high = sorted(end[1 - wall.axis] for end in wall.side[:2])
    middle, length = (wall.place - wall.outward * move / 2, (low + high) / 2), high - low
    if wall.axis:
        strip = Contour.rectangle(middle[::-1], length, move)
    else:
        strip = Contour.rectangle(middle, move, length)
    site = replace(new.site, obstacles=(*new.site.obstacles, Obstacle("block", strip)))
    with suppress(InputError, NoTilingError):
        return repave(old, site, keep)
    return None
