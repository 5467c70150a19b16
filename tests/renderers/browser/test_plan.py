import csv
import math

import pytest
from PIL import ImageColor
from support.screens import STATUE, Ruler, bounds_of, button, picture, swipe, words, yard_ruler

import tileprint
from tileprint import builtin

REFUSE_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("", "SecurityError"); },
});"""
NOTE_TEXTS = """window.painted = new Set();
const fillText = CanvasRenderingContext2D.prototype.fillText;
CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    window.painted.add(text.slice(1, -1));
    fillText.call(this, text, ...rest);
};"""


def find(page, label):
    page.get_by_role("searchbox", name="Find a tile").fill(str(label))
    page.keyboard.press("Enter")


def test_the_picture_is_the_tiling_and_a_click_names_the_tile_under_it(show):
    plan = tileprint.make(k=3, statue=(2, 5), labels="none", no_rulers=True)
    page = show(plan, phone=False)
    ruler, image = yard_ruler(page, plan.tiling.yard), picture(page)
    palette = builtin.load("light")["tiles"]["palette"]
    for tile in plan.tiling:
        for row, col in tile.cells:
            seen = image.getpixel(ruler.in_picture(col + 0.5, row + 0.5))
            assert seen == ImageColor.getrgb(palette[tile.shape])
    for square in ((0, 0), (3, 3), (3, 4), (4, 4), (7, 2)):
        page.mouse.click(*ruler.square(*square))
        page.get_by_text(f"Tile {plan.tiling.tile_at(*square).number}", exact=True).wait_for()
    page.mouse.click(*ruler.square(2, 5))
    page.wait_for_selector("#name", state="hidden")


def test_a_search_gives_what_the_schedule_does(show):
    plan = tileprint.make(size="8.1mx8.3m", statue=(10, 3), cell="250mm", fillers=True)
    row = list(csv.DictReader(plan.render("csv").decode().splitlines()))[216]
    page = show(plan)
    find(page, 217)
    facts = words(page, "#facts")
    assert words(page, "#name") == "Tile 217"
    assert facts.lower().startswith(row["shape"].replace("-", " "))
    assert f"Row {row['row']} Column {row['col']} " in facts
    distances = f"topedge{row['from_top_mm']}mmFromtheleftedge{row['from_left_mm']}mm"
    assert distances in facts.replace(" ", "")
    find(page, 9999)
    assert words(page, "#message") == "There is no tile 9999 here."


def test_a_tile_names_its_product(show):
    plan = tileprint.make(size="6x6", product=["<b>Sand=tan 50%", "Slate=gray"])
    page = show(plan)
    for row in list(csv.DictReader(plan.render("csv").decode().splitlines()))[:6]:
        find(page, row["number"])
        assert f"Product {row['product']} " in words(page, "#facts")


def test_ticks_survive_a_reload_and_belong_to_one_plan(show):
    page = show(tileprint.make(size="6x6"))
    for _ in range(4):
        button(page, "Next").tap()
    button(page, "Back").tap()
    page.reload()
    assert (words(page, "#count"), words(page, "#name")) == ("2 of 12 laid", "Tile 3")

    for options, count in (({"title": "Back yard"}, 0), ({"theme": "dark"}, 2)):
        tileprint.make(size="6x6", **options).save("0.html")
        page.reload()
        assert words(page, "#count") == f"{count} of 12 laid"
    button(page, "2 of 12 laid").tap()
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Clear all ticks").tap()
    page.reload()
    assert words(page, "#count") == "0 of 12 laid"


def test_without_storage_the_keys_walk_the_tiles_that_are_drawn(show):
    plan = tileprint.make(k=3, statue=(0, 0), tiles="2,7-8")
    page = show(plan, phone=False, before=REFUSE_STORAGE)
    assert "keeps nothing" in words(page, "aside")
    assert "The numbers are not a laying order." in words(page, "aside")
    for number in (2, 7, 8):
        page.keyboard.press("n")
        assert words(page, "#name") == f"Tile {number}"
    page.keyboard.press("n")
    assert (words(page, "#count"), words(page, "#prompt")) == ("3 of 3 laid", "Every tile is laid.")


def test_fingers_pan_and_pinch_and_numbers_appear_when_they_can_be_read(show):
    page = show(tileprint.make(k=5, statue=(16, 16), start=1000), before=NOTE_TEXTS)

    def numbers():
        return [text for text in page.evaluate("[...painted]") if text.isdigit() and text[3:]]

    left, top, right, _ = bounds_of(picture(page), STATUE)
    assert numbers() == []
    x, y = left, top + page.locator("#view").bounding_box()["y"]
    swipe(page, *([(x + side * far, y) for far in (30, 60, 90, 120)] for side in (-1, 1)))
    page.wait_for_timeout(300)
    near = bounds_of(picture(page), STATUE)
    assert (near[2] - near[0]) / (right - left) == pytest.approx(4, rel=0.25)
    assert numbers()
    swipe(page, [(200, 300), (180, 320), (150, 340)])
    page.wait_for_timeout(300)
    moved = bounds_of(picture(page), STATUE)
    assert (moved[0] - near[0], moved[1] - near[1]) == pytest.approx((-50, 40), abs=2)
    assert page.is_hidden("#name")


def test_a_cut_tile_is_picked_by_its_piece_and_shows_its_sizes(show):
    plan = tileprint.make(site=builtin.templates()["patio"])
    paving, page = plan.tiling, show(plan)
    left, top, right, _ = paving.site.obstacles[0].contour.bounds
    center = paving.site.obstacles[0].contour.center
    rows = {int(r["number"]): r for r in csv.DictReader(plan.render("csv").decode().splitlines())}
    number = min(paving.cuts, key=lambda n: math.dist(center, paving.polygon(n).centroid.coords[0]))
    inside = paving.polygon(number).buffer(-40).representative_point()
    page.touchscreen.tap(*Ruler(page, STATUE, left, top, right - left).on_page(inside.x, inside.y))
    page.wait_for_selector("#name")
    assert words(page, "#name") == f"Tile {number}"
    assert words(page, "#cut h3") == f"Cut {rows[number]['cut']} (mm)"
    page.tap("#cut")
    assert "radius" in words(page, "#large")
    button(page, "Close").last.tap()
    assert "laying order" not in words(page, "aside")
    button(page, "Order").tap()
    assert f"Cut tiles {len(paving.cuts)} " in words(page, "#about")


def test_a_large_plan_is_unpacked_and_searched(show):
    plan = tileprint.make(k=7, statue=(1, 1))
    page = show(plan)
    page.wait_for_selector("#count:not(:empty)")
    assert page.text_content("#data").startswith('"')
    find(page, plan.tiling.tile_at(64, 64).number)
    assert "Row 64 Column 64" in words(page, "#facts")


def test_a_viewer_that_runs_no_scripts_shows_the_picture(show):
    page = show(tileprint.make(k=2, statue=(1, 1)), java_script_enabled=False)
    assert page.is_visible("figure svg")
    assert {"1", "5"} <= set(page.locator("figure text").all_text_contents())
