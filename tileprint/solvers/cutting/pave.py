"""Pave a site: try a few grids and positions of the pattern, and finish the cheapest."""

from collections.abc import Iterator
from itertools import starmap
from math import ceil

from tileprint.errors import InputError
from tileprint.limits import MAX_EDGE_SQUARES, MAX_SQUARES
from tileprint.model.sites.bonds import Bond, chosen_bond
from tileprint.model.sites.paving import Paving, yard_of
from tileprint.model.sites.paving_checker import paving_problems
from tileprint.model.sites.site import Site
from tileprint.model.tile import Piece
from tileprint.solvers.budget import Budget
from tileprint.solvers.cutting.layout import (
    SHIFTS,
    BondLayout,
    Layout,
    likely_cost,
    recursive_layout,
)
from tileprint.solvers.cutting.offsets import grids, positions_on
from tileprint.solvers.cutting.patchwork import Patchwork
from tileprint.solvers.cutting.prices import Prices, Verdicts

_LEAST_CELL = 1
_STEPS_PER_VERDICT = 250
_STEPS_FOR_GRIDS = 250_000
_STEPS_WHILE_SMALL = 1_000_000
_STEPS_FOR_SHIFTS = 200_000
_STEPS_PER_EDGE_SQUARE = 200
_STEPS_FOR_GUESSES = 350_000
_SECOND_SEARCH = 5
"""If a small piece is left, the search runs again with this many times the effort."""


def pave(site: Site, piece: Piece, *, start: int = 1, effort: float = 1.0) -> Paving:
    """Cover a site to its edges. More `effort` tries more grids, and any gives a valid paving."""
    refuse_unless_pavable(site)
    best = _search(site, piece, effort)
    if best.has_small_piece:
        best = min(best, _search(site, piece, effort * _SECOND_SEARCH), key=_cost)
    grid = best.prices.patchwork.grid
    yard = yard_of(site, grid.origin, grid.rows, grid.cols)
    return checked(Paving(site, grid.origin, yard, piece, best.laid(), start))


def _search(site: Site, piece: Piece, effort: float) -> Layout:
    verdicts: Verdicts = {}
    each_grid = (
        Prices(Patchwork(grid, site.region), piece, verdicts) for grid in grids(site, piece)
    )
    if bond := chosen_bond(site.pattern, piece):
        starts = _likeliest(each_grid, bond, effort, verdicts)
        best = _cheapest(starmap(BondLayout, starts), effort, {})
    else:
        best = _cheapest(
            (recursive_layout(each, SHIFTS[0]) for each in each_grid), effort, verdicts
        )
        budget = Budget(_STEPS_FOR_SHIFTS * effort - best.steps)
        for shift in SHIFTS[1:]:
            if budget:
                layout = recursive_layout(best.prices, shift)
                budget.spend(layout.steps)
                best = min(best, layout, key=_cost)
    best.polish(effort)
    return best


def _likeliest(
    each_grid: Iterator[Prices], bond: Bond, effort: float, verdicts: Verdicts
) -> list[tuple[Prices, Bond]]:
    """Return pairs of a grid and a bond's position, best first, as far as the effort allows."""
    costs: dict[tuple[Prices, Bond], float] = {}
    steps = 0
    for prices in each_grid:
        for position in positions_on(prices.patchwork.grid, bond):
            costs[prices, position] = likely_cost(prices, position)
        steps += _STEPS_PER_EDGE_SQUARE * int(prices.patchwork.rim.sum())
        if steps + _STEPS_PER_VERDICT * len(verdicts) >= effort * _STEPS_FOR_GUESSES:
            break
    return sorted(costs, key=costs.__getitem__)


def _cheapest(layouts: Iterator[Layout], effort: float, verdicts: Verdicts) -> Layout:
    """Return the cheapest of as many layouts as the effort allows.

    More layouts are tried while the best one still has a small piece.
    """
    best = next(layouts)
    steps = best.steps
    while True:
        allowed = effort * (_STEPS_WHILE_SMALL if best.has_small_piece else _STEPS_FOR_GRIDS)
        in_time = steps + _STEPS_PER_VERDICT * len(verdicts) < allowed
        if not in_time or (layout := next(layouts, None)) is None:
            return best
        steps += layout.steps
        best = min(best, layout, key=_cost)


def _cost(layout: Layout) -> float:
    return layout.cost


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
    edge = round(site.region.length / cell)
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
