"""--grid numbers a site's sides as its file counts them."""

import math

import pytest
import shapely
from support.readback import svg_words
from support.site_files import plan_of

pytestmark = pytest.mark.usefixtures("folder")

BARE = {"labels": "none", "no_rulers": True, "no_legend": True, "layout": "figure"}


def numbers_drawn(walk, **options):
    """The middle of each one-digit text on a figure with no tile numbers and no rulers."""
    words = svg_words(plan_of(f'walk = "{walk}"', **BARE, **options).render("svg"))
    return {int(word.text): (word.x, word.y) for word in words if word.text in set("123456789")}


@pytest.mark.parametrize(
    ("walk", "outward"),
    [
        ("r 3.6m, d 1.8m, l 1.8m, d 1.8m, l 1.8m", [-1j, 1, 1j, 1, 1j, -1]),
        ("d 3.6m, r 0m, r 3.6m, u 3.6m", [-1, 1j, 1, -1j]),
    ],
)
def test_each_side_has_its_number_beside_it(walk, outward):
    drawn = numbers_drawn(walk, grid=True)
    assert sorted(drawn) == list(range(1, len(outward) + 1))
    middle = complex(*shapely.MultiPoint(list(drawn.values())).centroid.coords[0])
    for number, way in enumerate(outward, 1):
        assert ((complex(*drawn[number]) - middle) / way).real > 0
    ring = shapely.LinearRing([drawn[number] for number in sorted(drawn)])
    assert ring.is_simple
    assert min(math.dist(a, b) for a in drawn.values() for b in drawn.values() if a != b) > 4


def test_sides_are_numbered_only_with_grid_and_then_the_legend_says_so():
    walk = "r 1.8m, d 1.8m, l 1.8m"
    assert numbers_drawn(walk) == {}
    for grid in (False, True):
        svg = plan_of(f'walk = "{walk}"', grid=grid, layout="sheet").render("svg")
        assert (b"Number of a side" in svg) == grid
