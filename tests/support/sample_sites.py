"""Five sites, built in code, and short ways to make more. Lengths are millimeters."""

import cmath
import math
import random
from fractions import Fraction

from tileprint.model.sites.contour import Contour
from tileprint.model.sites.site import Obstacle, Site
from tileprint.model.tile import PATTERNS
from tileprint.units import FOOT, INCH, parse_length


def polygon(*corners):
    return Contour(tuple((float(x), float(y)) for x, y in corners))


def rectangle(left, top, width, height):
    return Contour.rectangle((left + width / 2, top + height / 2), width, height)


def square_statue(x, y, cell=250):
    return Obstacle("statue", Contour.rectangle((x, y), cell, cell), takes_square=True)


def site(outline, *obstacles, cell="250mm", joint=3, gap=10, pattern="recursive"):
    return Site(outline, obstacles, parse_length(cell), Fraction(joint), Fraction(gap), pattern)


_FOOT = float(FOOT)

PATIO = site(
    polygon((0, 0), (6200, 0), (6200, 2550), (4100, 2550), (4100, 4350), (0, 4350)),
    Obstacle("statue", Contour.circle((2000, 2200), 1200), "Fountain"),
    Obstacle("block", Contour.rectangle((5000, 1100), 300, 300), "Drain"),
    cell="200mm",
    joint=5,
)
TERRACE = site(
    rectangle(0, 0, 24 * _FOOT, 18.5 * _FOOT),
    Obstacle("statue", Contour.rectangle((12 * _FOOT, 9.25 * _FOOT), 2 * _FOOT, 2 * _FOOT)),
    cell="12in",
    joint=INCH / 8,
    gap=INCH / 4,
)
ROUND = site(
    Contour.circle((4000, 4000), 8000), Obstacle("statue", Contour.circle((4000, 4000), 900))
)
TRAPEZOID = site(polygon((0, 0), (9000, 0), (7400, 5300), (1100, 5300)), square_statue(4500, 2600))
PLAZA = site(
    polygon((0, 0), (80_000, 0), (92_000, 30_000), (70_000, 75_000), (8_000, 68_000)),
    Obstacle("statue", Contour.circle((42_000, 34_000), 6_000)),
    Obstacle(
        "block",
        polygon((12_000, 10_000), (30_000, 12_000), (26_000, 24_000), (14_000, 22_000)),
        "Lawn",
    ),
)
SITES = {"patio": PATIO, "terrace": TERRACE, "round": ROUND, "trapezoid": TRAPEZOID, "plaza": PLAZA}


def random_site(seed):
    """Return a small site of any shape. Lengths are often round, so walls fall on the grid."""
    rng = random.Random(seed)
    cell = rng.choice([200, 250, 300, 304.8])
    step = rng.choice([0.001, 5, 50, cell])
    x, y = rng.choice([(0, 0), (-1700, -900), (250_000, -3000)])

    def length(least, most):
        return max(1, round(rng.uniform(least, most) / step)) * step

    def shape(x, y, size):
        width, height = length(size / 3, size), length(size / 3, size)
        kind = rng.randrange(4)
        if kind == 0:
            return Contour.circle((x, y), width)
        if kind == 1:
            return Contour.rectangle((x, y), width, height)
        if kind == 2:
            w, h = width / 2, height / 2
            return polygon((-w, -h), (w, -h), (w, 0), (0, 0), (0, h), (-w, h)).moved(x, y)
        count = rng.randint(3, 9)
        turns = [math.tau * (index + rng.uniform(0, 0.4)) / count for index in range(count)]
        points = [cmath.rect(rng.uniform(0.25, 0.6) * size, turn) for turn in turns]
        return polygon(*((x + point.real, y + point.imag) for point in points))

    obstacles = []
    for _ in range(rng.randrange(4)):
        at = x - 1200 + length(0, 2400), y - 1200 + length(0, 2400)
        wall = Contour.rectangle(at, *rng.sample([rng.choice([2, 40]), length(500, 5000)], 2))
        obstacles.append(
            rng.choice(
                [
                    square_statue(*at, cell),
                    Obstacle("statue", shape(*at, 900)),
                    Obstacle("block", shape(*at, rng.choice([80, 900]))),
                    Obstacle("block", wall),
                ]
            )
        )
    return site(
        shape(x, y, 4500),
        *obstacles,
        cell=f"{cell}mm",
        joint=rng.choice([0, 3, 10]),
        gap=rng.choice([0, 10]),
        pattern=rng.choice(PATTERNS),
    )
