"""Ticks and laid tiles are never lost, and never made up."""

import json

import pytest
from support.screens import button, find, squares_left, tick_range, words, yard_ruler

import tileprint
from tileprint import builtin

SIX = {"size": "2x4", "statue": [(0, 3), (1, 3)], "pupils": 1, "seed": 1, "no_rulers": True}
"""A board of six squares that either piece can tile, with the same code for both."""
NO_EVENTS = """addEventListener("storage", (event) => event.stopImmediatePropagation());"""


def count(page):
    return words(page, "#count")


def stored(key, name, value):
    """Return a script that stores a value as the first release of the page did."""
    return f"localStorage.setItem('tileprint {key} {name}', '{json.dumps(value)}');"


@pytest.mark.parametrize("before", ["", NO_EVENTS], ids=["awake", "asleep"])
def test_a_move_in_one_tab_keeps_what_another_tab_laid(show, before):
    pages = tileprint.handouts(piece="domino", **SIX)
    first = show(pages, before=before)
    second = show(pages, beside=first)
    ruler = yard_ruler(second, pages.tilings[0].yard)
    button(second, "Vertical").tap()
    for col in range(3):
        second.touchscreen.tap(*ruler.square(0, col))
    if not before:
        first.wait_for_selector("#solved")
    first.wait_for_function("Object.values(localStorage).join().includes('1,0,2')")
    first.touchscreen.tap(*ruler.square(0, 0))
    second.get_by_text("Squares left: 2").wait_for()


def test_ticks_in_two_tabs_add_up(show):
    plan = tileprint.make(size="6x6")
    first = show(plan, before=NO_EVENTS)
    second = show(plan, beside=first)
    tick_range(second, 1, 5)
    first.wait_for_function("localStorage.length")
    tick_range(first, 9, 10)
    second.get_by_text("7 of 12 laid").wait_for()


def test_undo_brings_a_board_back_after_a_reload_and_another_pupils_turn(show):
    pages = tileprint.handouts(**SIX | {"pupils": 2})
    page = show(pages)
    button(page, pages.codes[0]).tap()
    page.touchscreen.tap(*yard_ruler(page, pages.tilings[0].yard).square(1, 0))
    button(page, "Start again").tap()
    assert (squares_left(page), "Undo brings" in words(page, "#message")) == (6, True)
    page.reload()
    for code in reversed(pages.codes):
        page.tap("#pupil")
        page.locator("#pupils").get_by_text(code).tap()
        assert button(page, "Undo").is_enabled() == (code == pages.codes[0])
    button(page, "Undo").tap()
    assert squares_left(page) == 3


def test_l_tiles_and_dominoes_with_one_seed_have_separate_boards(show):
    ells, dominoes = tileprint.handouts(**SIX), tileprint.handouts(piece="domino", **SIX)
    assert ells.codes == dominoes.codes
    first = show(ells)
    first.touchscreen.tap(*yard_ruler(first, ells.tilings[0].yard).square(1, 0))
    second = show(dominoes, beside=first)
    first.reload()
    assert (squares_left(first), squares_left(second)) == (3, 6)


@pytest.mark.parametrize(
    "options",
    [{"k": 3, "statue": (2, 5), "cell": "250mm"}, {"site": builtin.templates()["patio"]}],
    ids=["squares", "site"],
)
def test_the_page_of_a_saved_plan_has_the_same_ticks(show, options):
    plan = tileprint.make(**options)
    plan.save("plan.json")
    first = show(plan)
    tick_range(first, 1, 7)
    second = show(tileprint.make(plan="plan.json"), beside=first)
    assert count(second) == f"7 of {len(plan.tiling)} laid"


def test_a_revision_opens_with_the_kept_tiles_laid_and_says_which_changed(show):
    old = tileprint.make(k=4, statue=(14, 2), order="rows")
    old.save("plan.json")
    new = tileprint.make(plan="plan.json", keep="1-40", statue=(13, 12))
    changed = {tile.number for tile in new.tiling if tile not in set(old.tiling)}
    page = show(new)
    assert (count(page), words(page, "#name")) == ("40 of 85 laid", "Tile 41")
    assert "revised" in words(page, "aside")
    for number in (min(changed), max(changed), 1, max(set(range(86)) - changed)):
        find(page, number)
        assert ("has changed" in words(page, "#facts")) == (number in changed)
    tick_range(page, 36, 40, "Mark as not laid")
    page.reload()
    assert count(page) == "35 of 85 laid"


def test_back_takes_back_what_next_or_a_range_ticked(show):
    page = show(tileprint.make(k=5, statue=(0, 0)))
    tick_range(page, 195, 200)
    assert (count(page), words(page, "#message")) == ("6 of 341 laid", "Tiles ticked off: 6")
    find(page, 194)
    button(page, "Next").tap()
    assert (words(page, "#name"), words(page, "#message")) == (
        "Tile 201",
        "Tile 194 is ticked off.",
    )
    button(page, "Back").tap()
    assert (words(page, "#name"), count(page)) == ("Tile 194", "6 of 341 laid")
    assert words(page, "#message") == "The tick of tile 194 is taken back."
    button(page, "Back").tap()
    assert (words(page, "#name"), count(page)) == ("Tile 193", "6 of 341 laid")
    tick_range(page, 1, 300)
    button(page, "Back").tap()
    assert (words(page, "#name"), count(page)) == ("Tile 193", "6 of 341 laid")


@pytest.mark.parametrize(
    ("key", "options"),
    [
        (
            "6f597ede39a10255",
            {"k": 3, "statue": (2, 5), "cell": "250mm", "title": "T", "field": "a=b"},
        ),
        ("abf82a63995a5f8c", {"k": 3, "statue": (2, 5), "order": "rows"}),
        ("aee598c9aa84b820", {"size": "1.2mx1.2m", "cell": "200mm", "cuts": True}),
    ],
)
def test_the_ticks_of_a_released_page_are_found_once(show, key, options):
    page = show(tileprint.make(**options), before=stored(key, "laid", [1, 2, 5]))
    assert count(page).startswith("3 of")
    tick_range(page, 5, 5, "Mark as not laid")
    page.reload()
    assert count(page).startswith("2 of")


@pytest.mark.parametrize(
    ("tiles", "left"),
    [
        ([[0, 0, 0], [2, 0, 1]], {"tromino": 0, "domino": 6}),
        ([[1, 0, 0], [1, 0, 1]], {"tromino": 6, "domino": 2}),
        ([[0, 0, 0]], {"tromino": 6, "domino": 6}),
    ],
    ids=["L-tiles", "dominoes", "either"],
)
def test_the_board_of_a_released_page_goes_to_the_one_piece_that_it_fits(show, tiles, left):
    for piece, squares in left.items():
        pages = tileprint.handouts(piece=piece, **SIX)
        page = show(pages, before=stored("603c9323eb29ab80", pages.codes[0], tiles))
        assert squares_left(page) == squares
