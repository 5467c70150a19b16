"""Pave a site: try a few grids and positions of the pattern, and finish the cheapest."""

from math import ceil

from tileprint.errors import InputError
from tileprint.limits import MAX_EDGE_SQUARES, MAX_SQUARES
from tileprint.model.sites.paving import Paving
from tileprint.model.sites.paving_checker import paving_problems
from tileprint.model.sites.site import Site
from tileprint.model.tile import Piece
from tileprint.solvers.budget import Budget
from tileprint.solvers.cutting.ground import Ground
from tileprint.solvers.cutting.layout import Layout
from tileprint.solvers.cutting.offsets import grids
from tileprint.solvers.cutting.patterns import shifts
from tileprint.solvers.cutting.prices import Prices, Verdicts

_LEAST_CELL = 1
_STEPS_PER_VERDICT = 250
_STEPS_FOR_GRIDS = 250_000
_STEPS_WHILE_SMALL = 1_000_000
_STEPS_FOR_SHIFTS = 200_000
_SECOND_SEARCH = 5
"""If a small piece is left, the search runs again with this many times the effort."""


def pave(site: Site, piece: Piece, *, start: int = 1, effort: float = 1.0) -> Paving:
    """Cover a site to its edges. More `effort` tries more grids, and any gives a valid paving."""
    refuse_unless_pavable(site)
    best = _search(site, piece, effort)
    if best.has_small_piece:
        best = min(best, _search(site, piece, effort * _SECOND_SEARCH), key=_cost)
    grid = best.prices.ground.grid
    return checked(Paving(site, grid.origin, grid.yard(), piece, best.laid(), start))


def _search(site: Site, piece: Piece, effort: float) -> Layout:
    best = _best_grid(site, piece, effort)
    budget = Budget(_STEPS_FOR_SHIFTS * effort - best.steps)
    for shift in shifts(site.pattern, piece)[1:]:
        if budget:
            layout = Layout(best.prices, shift)
            budget.spend(layout.steps)
            best = min(best, layout, key=_cost)
    best.polish(effort)
    return best


def _best_grid(site: Site, piece: Piece, effort: float) -> Layout:
    """The cheapest of the grids that there is time for. A small piece buys more time."""
    verdicts: Verdicts = {}
    layouts = (
        Layout(Prices(Ground(grid, site.region), piece, verdicts), (0, 0))
        for grid in grids(site, piece)
    )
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
