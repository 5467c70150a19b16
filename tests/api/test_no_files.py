"""Maps, plans and output without files."""

import json
from io import BytesIO, StringIO

import pytest

import tileprint
from tileprint import InputError

MAP = ["S...", "....", "..##", "..##"]


@pytest.mark.parametrize("form", [MAP, tuple(MAP), "\n".join(MAP), [f"{row}\n" for row in MAP]])
def test_a_map_may_be_given_as_lines(folder, form):
    (folder / "map.txt").write_text("\n".join(MAP))
    written = tileprint.make(map="map.txt", fillers=True).render("json")
    assert tileprint.make(map=form, fillers=True).render("json") == written
    assert tileprint.check(map=form).statues == ((0, 0),)


@pytest.mark.parametrize(("form", "message"), [(["..", ".?"], "line 2, column 2"), ([1], "string")])
def test_bad_lines_are_refused(form, message):
    with pytest.raises(InputError, match=message):
        tileprint.make(map=form)


def test_a_plan_may_be_given_as_a_dict():
    written = tileprint.make(size="5x6", order="rows", start=7).render("json")
    assert tileprint.make(plan=json.loads(written)).render("json") == written


def test_a_drawing_is_saved_to_a_binary_stream(folder):
    plan, stream = tileprint.make(k=2, statue=(1, 1)), BytesIO()
    assert plan.save(stream, "png") == []
    assert stream.getvalue() == plan.render("png")
    with (folder / "a.pdf").open("wb") as file:
        plan.save(file)
        assert not file.closed
    assert (folder / "a.pdf").read_bytes() == plan.render("pdf")
    with pytest.raises(InputError, match="format"):
        plan.save(BytesIO())
    with pytest.raises(InputError, match="binary"):
        plan.save(StringIO(), "svg")


def test_a_revision_draws_a_random_statue_again_until_it_fits():
    saved = json.loads(tileprint.make(size=5, statue=(0, 0)).render("json"))
    for seed in range(6):
        revised = tileprint.make(plan=saved, keep="none", statue="random", seed=seed)
        assert [index % 2 for index in revised.tiling.yard.statues[0]] == [0, 0]


def test_numbers_that_a_plan_skips_choose_no_tile():
    with pytest.raises(InputError, match="skips those numbers"):
        tileprint.make(plan=[[1, 1, 9], [1, 9, 9]], tiles="2-3")
