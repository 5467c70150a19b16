"""Steps and other pages, and what every kind of page must do."""

from pathlib import Path

import pytest
from support.screens import bounds_of, button, picture, words

import tileprint
from tileprint.plugin import Page, Text, draw, rectangle

AWKWARD = "</script><b id=x>&amp; {{title}} {label} <!--"
CONTROLS = """() => [...document.querySelectorAll("button, input")]
    .filter((control) => control.checkVisibility())
    .map((control) => {
        const target = control.closest("label") ?? control;
        const { width, height, left, right, bottom } = target.getBoundingClientRect();
        const isSeen = left >= 0 && right <= innerWidth && bottom <= innerHeight;
        return [control.ariaLabel || target.innerText, Math.min(width, height), isSeen];
    })"""


def test_steps_go_forward_and_back_and_play_to_the_end(show):
    page = show(tileprint.steps(k=2, statue=(0, 0), by="tile"))
    page.clock.install()
    start = picture(page)
    button(page, "Next").tap()
    assert words(page, "#count") == "2 of 6"
    assert "Tile 1 covers" in page.get_attribute("#view", "aria-label")
    assert picture(page) != start
    button(page, "Back").tap()
    assert picture(page) == start
    button(page, "Play").tap()
    assert button(page, "Pause").is_visible()
    page.clock.run_for(7000)
    assert words(page, "#count") == "6 of 6"
    assert button(page, "Play").is_visible()


def test_any_other_drawing_shows_its_pages(show):
    colors = "#102030", "#a0b0c0"
    pages = [
        Page(80, 40, [rectangle(0, 0, 80, 20, color), Text(5, 30, color, 5)]) for color in colors
    ]
    page = show(draw(pages), phone=False)
    for color in colors:
        left, top, right, bottom = bounds_of(picture(page), color)
        assert (right - left) / (bottom - top) == pytest.approx(4, rel=0.02)
        assert page.get_attribute("#view", "aria-label") == color
        page.keyboard.press("ArrowRight")
    assert button(page, "Play").is_hidden()


def test_the_text_of_users_stays_text(show):
    Path("class.csv").write_text(f"name\n{AWKWARD}\nPupil B\n", encoding="utf-8")
    Path("words.toml").write_text("[screen]\nhelp = '\"><i>Aide'\n", encoding="utf-8")
    options = {"title": AWKWARD, "note": AWKWARD, "wording": "words.toml"}
    page = show(tileprint.handouts(k=2, roster="class.csv", seed=1, **options))
    page.get_by_role("button", name=AWKWARD).tap()
    button(page, '"><i>Aide').tap()
    assert page.title() == words(page, "h1") == words(page, "#pupil span") == AWKWARD
    assert words(page, "#sections").endswith(AWKWARD)
    assert page.locator("#x, i").count() == 0
    assert page.get_attribute("#pupil span", "dir") == "auto"


@pytest.mark.parametrize(
    "drawing",
    [
        lambda: tileprint.make(size="1.5mx2.1m", cell="200mm", cuts=True, title="Long " * 60),
        lambda: tileprint.handouts(size="12x12", pupils=1, seed=1),
        lambda: tileprint.steps(k=2, statue=(0, 0)),
    ],
)
def test_every_control_has_a_label_and_room_for_a_finger(show, drawing):
    page = show(drawing())
    page.keyboard.press("n")
    for width, height in ((320, 568), (740, 360), (1280, 800)):
        page.set_viewport_size({"width": width, "height": height})
        controls = page.evaluate(CONTROLS)
        assert len(controls) > 5
        assert [each for each in controls if not (each[0] and each[1] >= 44 and each[2])] == []
    page.keyboard.press("Tab")
    assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
