"""Pave a site: try a few grids and positions of the pattern, and finish the cheapest."""

from math import ceil

from tileprint.errors import InputError
from tileprint.limits import MAX_SQUARES
from tileprint.model.paving import Paving
from tileprint.model.paving_checker import paving_problems
from tileprint.model.site import Site
from tileprint.model.tile import Piece
from tileprint.solvers.budget import Budget
from tileprint.solvers.cutting.ground import Ground
from tileprint.solvers.cutting.layout import Layout
from tileprint.solvers.cutting.offsets import grids
from tileprint.solvers.cutting.patterns import shifts
from tileprint.solvers.cutting.prices import Prices, Verdicts

MAX_EDGE_SQUARES = 20_000
"""The length of a site's edges, round its obstacles too."""

_LEAST_CELL = 1
_STEPS_FOR_GRIDS = 150_000
_STEPS_FOR_SHIFTS = 100_000
_STEPS_FOR_FLAWS = 300_000
_STEPS_PER_EDGE_SQUARE = 300


def pave(site: Site, piece: Piece, *, start: int = 1, effort: float = 1.0) -> Paving:
    """Cover a site to its edges. More `effort` tries more grids, and any gives a valid paving."""
    refuse_unless_pavable(site)
    moves = shifts(site.pattern, piece)
    verdicts: Verdicts = {}
    tries: list[Layout] = []
    budget = Budget(_STEPS_FOR_GRIDS * effort)
    for grid in grids(site):
        prices = Prices(Ground(grid, site.paving), piece, verdicts)
        budget.spend(_STEPS_PER_EDGE_SQUARE * int(prices.ground.rim.sum()))
        tries = [min([*tries, Layout(prices, moves[0], budget)], key=lambda each: each.cost)]
        if not budget:
            break
    (best,) = tries
    budget.earn(_STEPS_FOR_SHIFTS * effort)
    for shift in moves[1:]:
        if budget:
            best = min(best, Layout(best.prices, shift, budget), key=lambda each: each.cost)
    best.polish(Budget(effort * (_STEPS_FOR_FLAWS + 500 * int(best.ground.rim.sum()))))
    grid = best.ground.grid
    return checked(Paving(site, grid.origin, grid.yard(), piece, best.laid(), start))


def checked(paving: Paving) -> Paving:
    if problems := paving_problems(paving):
        raise AssertionError(f"{problems[0].message} This is a bug in tileprint.")
    return paving


def refuse_unless_pavable(site: Site) -> None:
    """Raise an InputError for a site with nothing to pave, or one past a limit."""
    cell = float(site.cell.mm)
    if cell < _LEAST_CELL:
        raise InputError(f"A cell of {site.cell.text} is too small to cut. Use 1mm or more.")
    larger = f"Use a larger cell than {site.cell.text}, or pave the site in parts."
    cols, rows = (ceil(side / cell - 1e-9) for side in site.outline.size)
    if rows * cols > MAX_SQUARES:
        raise InputError(
            f"The site is {cols:,} squares wide and {rows:,} long, past the limit of "
            f"{MAX_SQUARES:,} squares in all. {larger}"
        )
    edge = round(site.paving.length / cell)
    if edge > MAX_EDGE_SQUARES:
        raise InputError(
            f"The site's edges are {edge:,} squares long, past the limit of "
            f"{MAX_EDGE_SQUARES:,}. {larger}"
        )
    if site.core.is_empty:
        raise InputError(
            "Nothing is left to pave: the gap, the statues and the blocks take up the whole "
            "outline. Check their sizes and their units."
        )
