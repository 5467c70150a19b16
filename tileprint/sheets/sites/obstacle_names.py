"""What a site's statues and blocks are called, in the picture and in the tables."""

from collections import Counter
from collections.abc import Iterator
from itertools import count, product
from typing import NamedTuple

from tileprint.model.sites.site import Obstacle, Site
from tileprint.sheets.picture.look import Look
from tileprint.units import NO_BREAK

_LETTERS = "CDEFGHJKLMNPQRSTUVWXYZ"
"""A and B are the baselines, and I and O look like digits."""


class Named(NamedTuple):
    obstacle: Obstacle
    name: str
    size: str
    letter: str
    """Stands for the name where that does not fit. A lone statue needs none."""


def named_obstacles(look: Look, site: Site) -> list[Named]:
    """Those that share a name are numbered."""
    names = [each.name or look.say(f"site.{each.kind}") for each in site.obstacles]
    totals, seen, letters = Counter(names), Counter[str](), _letters()
    statues = sum(each.kind == "statue" for each in site.obstacles)
    named = []
    for obstacle, name in zip(site.obstacles, names, strict=True):
        seen[name] += 1
        width, height = map(site.sizes.tape, obstacle.contour.size)
        size = f"Ø {width}" if obstacle.contour.is_circle else f"{width} × {height}"
        size = size.replace(" ", NO_BREAK)
        letter = "" if (obstacle.kind, statues) == ("statue", 1) else next(letters)
        named.append(
            Named(obstacle, f"{name} {seen[name]}" if totals[name] > 1 else name, size, letter)
        )
    return named


def _letters() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(_LETTERS, repeat=length))
