"""Put a shape's size and area into words, so that a user can check what was read."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np
import shapely

from tileprint.errors import counted
from tileprint.model.sites.contour import Point
from tileprint.model.sites.site import Site
from tileprint.units import NO_BREAK, format_area, tape_length

_TIGHTER = 0.99
"""A shape is turned if a box along its longest wall has under this share of the upright one."""
_STRAIGHT = 0.5
"""A corner within this many millimeters of a straight line does not end a wall."""


def size_text(width: float, height: float, imperial: bool) -> str:
    sides = " × ".join(tape_length(side, imperial) for side in (width, height))
    return sides if imperial else f"{sides}{NO_BREAK}mm"


def shape_text(points: Sequence[Point], imperial: bool) -> str:
    """Return the size of the box round a shape, as in ``6 130 × 4 720 mm at 23°``.

    The box round a turned shape follows its longest wall, so that a tape can check the size.
    """
    corners = np.array(points) @ [1, 1j]
    ring = shapely.LinearRing(points).simplify(_STRAIGHT)
    walls = np.diff(shapely.get_coordinates(ring) @ [1, 1j])
    tilt = math.remainder(cmath.phase(walls[abs(walls).argmax()]), math.pi / 2)
    upright, turned = (
        (float(np.ptp(each.real)), float(np.ptp(each.imag)))
        for each in (corners, corners * cmath.rect(1, -tilt))
    )
    if math.prod(turned) >= _TIGHTER * math.prod(upright):
        return size_text(*upright, imperial)
    return f"{size_text(*turned, imperial)} at {round(abs(math.degrees(tilt)), 1):g}°"


def site_text(site: Site) -> str:
    """Return a phrase with a site's size, its count of obstacles, and its area before any gap."""
    gapless = replace(site, gap=Fraction(0)) if site.gap else site
    area = format_area(Fraction(gapless.region.area), site.cell.imperial)
    obstacles = counted(len(site.obstacles), "obstacle") if site.obstacles else "no obstacles"
    size = shape_text(site.outline.points, site.cell.imperial)
    return f"{size}, with {obstacles} and {area} to pave"
