"""What a site's statues and blocks are called, in the picture and in the tables."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import count, product
from typing import NamedTuple

import shapely

from tileprint.model.sites.contour import Contour
from tileprint.model.sites.setting_out import rectangle_sides
from tileprint.model.sites.site import Obstacle, Site
from tileprint.sheets.picture.look import Look
from tileprint.units import NO_BREAK, format_area

_LETTERS = "CDEFGHJKLMNPQRSTUVWXYZ"
"""The letters for obstacles. A and B name the baselines, and I and O look like digits."""


class Named(NamedTuple):
    obstacle: Obstacle
    name: str
    size: str
    letter: str
    """The letter that stands for a name that does not fit. A lone statue needs none."""


def named_obstacles(look: Look, site: Site) -> list[Named]:
    """Name each of a site's obstacles. Obstacles that share a name are numbered."""
    names = [each.name or look.say(f"site.{each.kind}") for each in site.obstacles]
    totals, seen, letters = Counter(names), Counter[str](), _letters()
    statues = sum(each.kind == "statue" for each in site.obstacles)
    named = []
    for obstacle, name in zip(site.obstacles, names, strict=True):
        seen[name] += 1
        size = _size(site, obstacle.contour).replace(" ", NO_BREAK)
        letter = "" if (obstacle.kind, statues) == ("statue", 1) else next(letters)
        named.append(
            Named(obstacle, f"{name} {seen[name]}" if totals[name] > 1 else name, size, letter)
        )
    return named


def _size(site: Site, contour: Contour) -> str:
    """Write a circle's diameter, the sides of a rectangle at any angle, or else the area."""
    tape = site.sizes.tape
    if contour.is_circle:
        return f"Ø {tape(contour.size[0])}"
    if sides := rectangle_sides(contour):
        return " × ".join(map(tape, sides))
    return format_area(Fraction(shapely.Polygon(contour.points).area), site.cell.imperial)


def _letters() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(_LETTERS, repeat=length))
