"""Find the grid lines that a site leaves no choice of: at a flush wall, or at a statue's square."""

from tileprint.errors import InputError, listed
from tileprint.model.sites.contour import SLACK
from tileprint.model.sites.site import Site


def fixed_line(site: Site, axis: int) -> float | None:
    """Return an x (axis 0) or a y (axis 1) on which a grid line must lie, or None if any may."""
    walls = flush_edges(site, axis)
    edges = [edge for each in walls.values() for edge in each]
    statues = [each.contour.bounds[axis] for each in site.obstacles if each.takes_square]
    if not edges:
        return statues[0] if statues else None
    # A line a little off one wall's edge may be what lets the others go uncut too.
    lines = [at + inward * by for by in (0, site.crumb, -site.hair) for at, inward in edges]
    for line in statues[:1] or lines:
        if all(_leaves_whole(site, (line - at) * inward) for at, inward in edges):
            return line
    sides = f"side{'s' if len(walls) > 1 else ''} {listed(walls, 'and')}"
    if statues:
        raise InputError(
            f"[grid]: flush cannot put whole tiles along {sides}, since a statue with no size "
            "fixes the grid elsewhere. Give that statue a width and a height, or leave out flush."
        )
    raise InputError(
        f"[grid]: flush cannot put whole tiles along {sides} at once: between their gaps, they are "
        f"not a whole number of {site.cell.text} squares apart. Keep one of them in flush, or "
        "change the gap."
    )


def flush_edges(site: Site, axis: int) -> dict[int, list[tuple[float, int]]]:
    """Return where the paving ends, at both ends of each flush side that lies across `axis`.

    The keys are the sides' numbers. With each place comes 1 if the paving lies after it, else -1.
    """
    edges = {}
    for index in site.flush:
        start, end, _ = site.outline.sides[index]
        run = end[1 - axis] - start[1 - axis]
        if abs(run) > abs(end[axis] - start[axis]):
            inward = 1 if ((run > 0) == (axis == 1)) == site.outline.is_clockwise else -1
            edges[index + 1] = [
                (at[axis] + inward * float(site.gap), inward) for at in (start, end)
            ]
    return edges


def _leaves_whole(site: Site, inset: float) -> bool:
    """Return whether a grid line `inset` inside the paving's edge leaves the tiles there uncut."""
    return (inset + site.hair + SLACK / 2) % float(site.cell.mm) <= site.hair + site.crumb + SLACK
