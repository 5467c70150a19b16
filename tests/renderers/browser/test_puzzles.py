from pathlib import Path

import pytest
from support.screens import button, swipe, words, yard_ruler

import tileprint


def turn_name(tile):
    return tile.shape.slug.replace("-", " ").capitalize().replace("Filler", "Filler square")


def held_square(tile):
    """An L's corner touches both its other squares."""
    return min(tile.cells, key=lambda a: sum(abs(a[0] - r) + abs(a[1] - c) for r, c in tile.cells))


def copied_grid(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    button(page, "Copy the grid").click()
    page.get_by_text("Copied.").wait_for()
    Path("grid.txt").write_text(page.evaluate("navigator.clipboard.readText()"))
    return "grid.txt"


@pytest.mark.parametrize(
    "yard",
    [
        {"k": 2},
        {"size": "3x4", "piece": "domino", "block": "1,1,1x1"},
        {"map": "odd.txt", "fillers": True},
    ],
)
def test_a_puzzle_solved_by_touch_is_accepted_by_verify(show, yard):
    Path("odd.txt").write_text("S...\n.#..\n....\n")
    pages = tileprint.handouts(pupils=2, seed=7, no_rulers=True, **yard)
    tiling, page = pages.tilings[1], show(pages)
    button(page, pages.codes[1]).tap()
    ruler = yard_ruler(page, tiling.yard)
    for tile in tiling:
        assert page.is_hidden("#solved")
        button(page, turn_name(tile)).tap()
        page.touchscreen.tap(*ruler.square(*held_square(tile)))
    assert "You did it!" in words(page, "#solved")
    statues = {} if "map" in yard else {"statue": list(tiling.yard.statues)}
    assert tileprint.verify(copied_grid(page), **yard, **statues).problems == ()


def test_a_tiling_other_than_the_key_can_be_drawn_with_a_finger(show):
    yard = {"size": "3x3", "piece": "domino", "statue": (1, 1)}
    pages = tileprint.handouts(pupils=1, seed=1, no_rulers=True, **yard)
    ring = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0)]
    if pages.tilings[0].tile_at(*ring[0]) == pages.tilings[0].tile_at(*ring[1]):
        ring.append(ring.pop(0))
    page = show(pages)
    ruler = yard_ruler(page, pages.tilings[0].yard)
    swipe(page, [ruler.square(*square) for square in ring[:5]])
    assert words(page, "#message") == "It does not fit there."
    for pair in zip(ring[::2], ring[1::2], strict=True):
        swipe(page, [ruler.square(*square) for square in pair])
    assert tileprint.verify(copied_grid(page), **yard).problems == ()


def test_tiles_are_turned_lifted_and_undone_and_hints_stay(show):
    pages = tileprint.handouts(k=2, statue=(0, 0), hints=1, pupils=2, seed=1, no_rulers=True)
    page = show(pages, phone=False)
    button(page, pages.codes[0]).click()
    ruler = yard_ruler(page, pages.tilings[0].yard)

    def after(*acts):
        for act in acts:
            button(page, act).click() if isinstance(act, str) else page.mouse.click(
                *ruler.square(*act)
            )
        return int(words(page, "#state").removeprefix("Squares left: "))

    assert (after((2, 2)), words(page, "#message")) == (12, "That one stays.")
    assert (after((0, 3)), words(page, "#message")) == (12, "It does not fit there.")
    assert after("Turn", "Turn", (0, 3)) == 9
    assert after((0, 2)) == 12
    assert after("Undo") == 9
    assert after("Start again") == 12
    assert after("Undo") == 9
    page.reload()
    assert after() == 9
    page.click("#pupil")
    assert after(pages.codes[1]) == 12


def test_a_puzzle_is_solved_by_keys_alone(show):
    page = show(tileprint.handouts(k=1, statue=(0, 0), pupils=1, seed=1), phone=False)
    for key in ("Tab", "Tab", "Tab", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert page.is_hidden("#solved")
    for key in ("r", "r", "r", "Enter"):
        page.keyboard.press(key)
    assert page.is_visible("#solved")
