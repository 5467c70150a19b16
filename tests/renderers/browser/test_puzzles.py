import csv
from pathlib import Path

import pytest
from support.screens import button, picture, squares_left, swipe, words, yard_ruler

import tileprint


def turn_name(tile):
    return tile.shape.slug.replace("-", " ").capitalize().replace("Filler", "Filler square")


def held_square(tile):
    """An L's corner touches both its other squares."""
    return min(tile.cells, key=lambda a: sum(abs(a[0] - r) + abs(a[1] - c) for r, c in tile.cells))


def copied_grid(page, press="Copy the grid"):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    button(page, press).click()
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
        return squares_left(page)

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


@pytest.mark.parametrize("focus", ["body", "#open-about"])
def test_a_puzzle_is_solved_by_keys_alone_wherever_the_focus_is(show, focus):
    page = show(tileprint.handouts(k=1, statue=(0, 0), pupils=1, seed=1), phone=False)
    page.focus(focus)
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert page.is_hidden("#solved")
    for key in ("r", "r", "r", "Enter"):
        page.keyboard.press(key)
    assert page.is_visible("#solved")


def test_what_pupils_copy_is_graded_by_the_key(show, cli):
    Path("class.csv").write_text("name\nPupil A\nPupil B\n")
    line = "--size 5x5 --roster class.csv --impossible 1 --seed 1 --no-rulers"
    assert cli(f"handouts {line} -o play.pdf --key key.json").code == 0
    pages = tileprint.handouts(size="5x5", roster="class.csv", impossible=1, seed=1, no_rulers=True)
    page = show(pages)
    for index, tiling in enumerate(pages.tilings):
        page.locator("#pupils button").nth(index).tap()
        assert button(page, "It cannot be done").is_enabled()
        ruler = yard_ruler(page, tiling.yard)
        for tile in tiling:
            button(page, turn_name(tile)).tap()
            page.touchscreen.tap(*ruler.square(*held_square(tile)))
        if not len(tiling):
            button(page, "It cannot be done").tap()
            page.keyboard.type("Nine squares each need\nan r-shaped tile.")
            page.reload()
            button(page, "It cannot be done").tap()
        answer = Path(copied_grid(page, "Copy the grid" if len(tiling) else "Copy the answer"))
        assert answer.read_text().startswith(f"{pages.codes[index]} Pupil {'AB'[index]}\n")
        assert answer.read_text().endswith("need\nan r-shaped tile.\n") == (not len(tiling))
        answer.rename(f"{'ab'[index]}.txt")
        page.keyboard.press("Escape")
        page.tap("#pupil")
    assert cli("verify a.txt b.txt --key key.json -o grades.csv").code == 0
    grades = csv.DictReader(Path("grades.csv").read_text("utf-8-sig").splitlines())
    assert tuple(row["code"] for row in grades) == pages.codes


STROKES = {
    "a tap that slips over a line": [(1.5, 1.9), (1.5, 2.0), (1.5, 2.2)],
    "a tap that slips further": [(1.5, 1.7), (1.5, 2.0), (1.5, 2.4)],
    "from an end": [(0.5, 1.5), (1.5, 1.5), (1.5, 2.5)],
    "from the corner, and back through it": [(1.5, 1.5), (0.5, 1.5), (1.5, 1.5), (1.5, 2.5)],
    "from the corner, and across the notch": [(1.5, 1.5), (0.5, 1.5), (0.9, 2.1), (1.5, 2.5)],
    "too far at the end": [(0.5, 1.5), (1.5, 1.5), (1.5, 3.4)],
    "too far at the corner": [(0.5, 1.5), (2.2, 1.5), (1.5, 1.6), (1.5, 2.5)],
    "curling on": [(0.5, 1.5), (1.5, 1.5), (1.5, 2.5), (0.6, 2.5)],
}
"""Paths in rows and columns that all mean the L on the squares 0,1 and 1,1 and 1,2."""


def test_a_rough_stroke_lays_the_tile_that_was_meant(show):
    pages = tileprint.handouts(k=3, statue=(7, 7), pupils=1, seed=1, no_rulers=True)
    page = show(pages)
    assert button(page, "It cannot be done").is_hidden()
    ruler = yard_ruler(page, pages.tilings[0].yard)
    for name, path in STROKES.items():
        swipe(page, [ruler.on_page(col, row) for row, col in path])
        image, squares = picture(page), [(row, col) for row in range(4) for col in range(4)]
        colors = (image.getpixel(ruler.in_picture(c + 0.5, r + 0.5)) for r, c in squares)
        laid = [each for each, color in zip(squares, colors, strict=True) if min(color) < 250]
        assert laid == [(0, 1), (1, 1), (1, 2)], name
        page.keyboard.press("u")


def test_a_button_answers_a_tap_just_after_a_quick_drag(show):
    pages = tileprint.handouts(k=3, statue=(7, 7), pupils=1, seed=1, no_rulers=True)
    page = show(pages)
    ruler, box = yard_ruler(page, pages.tilings[0].yard), button(page, "Undo").bounding_box()
    path = [(0.5, 0.5), (1.0, 0.5), (1.5, 0.5), (1.5, 0.9), (1.5, 1.3), (1.5, 1.7)]
    swipe(page, [ruler.on_page(col, row) for row, col in path], seconds_apart=0.008)
    swipe(page, [(box["x"] + 20, box["y"] + 20)])
    page.get_by_text("Squares left: 63").wait_for(timeout=5000)


def test_a_new_pupil_gets_the_whole_board(show):
    pages = tileprint.handouts(k=4, statue=(3, 3), pupils=2, seed=1)
    page = show(pages)
    button(page, pages.codes[0]).tap()
    whole = picture(page)
    button(page, "Zoom in").tap()
    assert picture(page) != whole
    page.tap("#pupil")
    button(page, pages.codes[1]).tap()
    assert picture(page) == whole


@pytest.mark.parametrize(
    ("theme", "turn"), [("light", "Filler square"), ("mono", "Notch top left")]
)
def test_no_laid_tile_is_white(show, theme, turn):
    yard = {"size": "2x3", "statue": (0, 0), "fillers": True}
    page = show(tileprint.handouts(pupils=1, theme=theme, seed=1, no_rulers=True, **yard))
    box = page.locator("#view").bounding_box()
    at = round(box["width"] * 0.5), round(box["height"] * 0.65)
    button(page, turn).tap()
    page.touchscreen.tap(box["x"] + at[0], box["y"] + at[1])
    assert min(picture(page).getpixel(at)) < 200
