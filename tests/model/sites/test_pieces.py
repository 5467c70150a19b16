import pytest
from shapely import box

from tileprint.model.sites.pieces import fragility, is_fragile


def nibbed(width, length):
    return box(0, 0, 200, 100) - box(-1, width, length, 60)


@pytest.mark.parametrize(
    ("width", "length", "fragile"),
    [(6, 14, True), (20, 23, True), (2, 11, True), (20, 18, False), (3, 8, False), (26, 60, False)],
)
def test_a_thin_nib_is_fragile_if_it_is_longer_than_it_is_wide(width, length, fragile):
    assert is_fragile(nibbed(width, length), 100) == fragile


def test_a_short_nib_is_better_than_a_long_one():
    assert 0 < fragility(nibbed(6, 14), 100) < fragility(nibbed(6, 60), 100)
