"""Revise a site's plan, on the grid that it has."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from tileprint.errors import InputError, counted
from tileprint.model.revision import Revision, carried_over
from tileprint.model.sites.baselines import baselines_for
from tileprint.model.sites.contour import Contour, Point
from tileprint.model.sites.paving import Paving, yard_of
from tileprint.model.sites.site import SLACK, Obstacle, Site
from tileprint.model.yard import Box, Square
from tileprint.options.table import Options
from tileprint.pipeline.sites import box_contour, refuse_fillers, site_in_file
from tileprint.readers.plans import SavedPlan
from tileprint.readers.sites.checks import check_site
from tileprint.solvers.cutting.repave import repave


def changed_site(saved: SavedPlan, options: Options, statues: Sequence[Square]) -> Site:
    """The site of ``--site``, or the plan's own with its statues moved and its blocks added."""
    assert saved.site
    refuse_fillers(options)
    if options.site:
        return site_in_file(options, revising=saved.site)
    obstacles, side = list(saved.site.obstacles), float(saved.site.cell.mm)
    contour = partial(box_contour, saved.origin, side)
    if statues:
        obstacles = _with_statues(obstacles, [contour(Box(*each, 1, 1)) for each in statues])
    obstacles += [Obstacle("block", contour(block)) for block in dict.fromkeys(options.block)]
    site = replace(saved.site, obstacles=tuple(dict.fromkeys(obstacles)))
    check_site(site, "The revised site")
    return site


def _with_statues(obstacles: Sequence[Obstacle], squares: Sequence[Contour]) -> list[Obstacle]:
    statues = [each for each in obstacles if each.kind == "statue"]
    if len(statues) == len(squares):
        centers = (square.center for square in squares)
        return [_moved(o, next(centers)) if o.kind == "statue" else o for o in obstacles]
    if not all(each.takes_square for each in statues):
        raise InputError(
            f"--statue is given {counted(len(squares), 'time')}, but the site has "
            f"{counted(len(statues), 'statue')}, whose sizes would be lost. Give it once for each, "
            "in their order, or give the new site file with --site."
        )
    blocks = [each for each in obstacles if each.kind != "statue"]
    return [*(Obstacle("statue", square, takes_square=True) for square in squares), *blocks]


def _moved(statue: Obstacle, center: Point) -> Obstacle:
    x, y = statue.contour.center
    return replace(statue, contour=statue.contour.moved(center[0] - x, center[1] - y))


def repaved(old: Paving, site: Site, kept: Collection[int]) -> tuple[Paving, Revision]:
    """A tile whose cut changes is lifted, and another is laid."""
    in_order = repave(old, site, kept)
    numbers = dict(zip(old.laid, (tile.number for tile in old), strict=True))
    numbered, revision = carried_over(numbers, in_order, old.start)
    yard = yard_of(site, old.origin, old.yard.rows, old.yard.cols)
    new = Paving(site, old.origin, yard, old.piece, numbered.values(), numbers=list(numbered))
    if revision.to_lift or revision.to_lay:
        new.order = "rows" if list(numbered.values()) == in_order else "custom"
    else:
        new.order = old.order
    gone = (
        before.contour
        for before in old.site.obstacles
        if not any(_is_same(before.contour, after.contour) for after in site.obstacles)
    )
    new.baselines = old.baselines
    if old.baselines.are_clear_on(old.site) and not old.baselines.are_clear_on(new.site):
        new.baselines = baselines_for(new.site, new.origin, new, old.baselines)
    moved = None if new.baselines == old.baselines else old.baselines
    return new, replace(
        revision, kept=frozenset(kept), former_shapes=tuple(gone), former_baselines=moved
    )


def _is_same(one: Contour, other: Contour) -> bool:
    """A saved plan has rounded its places."""
    return all(abs(a - b) <= SLACK for a, b in zip(one.bounds, other.bounds, strict=True))
