"""Finishing and revising, seen through the files."""

import json
from functools import partial
from pathlib import Path

import pytest
from support import readback as read
from support.proofreading import layout_faults

import tileprint
from tileprint import InputError, NoTilingError
from tileprint.api.drawing import source_of
from tileprint.pipeline.saving import Purpose

SITE = """
cell = "250mm"
gap = "10mm"
outline = { width = "3.1m", height = "2.6m" }
statue = [{ name = "Urn", x = "1m", y = "1m", diameter = "600mm" }]
"""


def saved(plan):
    return json.loads(plan.render("json"))


def tiles(plan):
    return {tile.pop("number"): tile for tile in json.loads(json.dumps(plan["tiles"]))}


def faults(plan):
    return [fault for page in source_of(plan)(Purpose.PAGES).pages for fault in layout_faults(page)]


def assert_revises(old, plan):
    """The lists tell the whole difference between two saved plans, and the new one opens."""
    new = saved(plan)
    before, after = tiles(old), tiles(new)
    assert plan.to_lift == tuple(n for n, tile in before.items() if tile not in after.values())
    assert plan.to_lay == tuple(n for n, tile in after.items() if tile not in before.values())
    assert all(after[n] == tile for n, tile in before.items() if n not in plan.to_lift)
    free = [*plan.to_lift, *range(max(before) + 1, max(before) + 1 + len(after))]
    assert list(plan.to_lay) == free[: len(plan.to_lay)]
    assert tileprint.verify(new).valid
    assert saved(tileprint.make(plan=new)) == new
    return new


@pytest.fixture(scope="module")
def old():
    return saved(tileprint.make(k=4, statue=(5, 3), order="rows"))


@pytest.fixture(scope="module")
def paved(tmp_path_factory):
    path = tmp_path_factory.mktemp("site") / "site.toml"
    path.write_text(SITE)
    return saved(tileprint.make(site=path, effort=0.01))


def test_the_command_says_what_to_lift_and_to_lay(cli):
    cli("make --size 30x40 --statue 22,27 --fillers -o old.json")
    done = cli("make --plan old.json --keep 1-133 --statue 22,28 -o new.json -o new.pdf")
    before, after = (tiles(json.loads(Path(f"{n}.json").read_text())) for n in ("old", "new"))
    changed = [number for number in before if before[number] != after[number]]
    assert min(changed) > 133
    assert len(changed) <= 12
    text = read.pdf_texts(Path("new.pdf").read_bytes())[0]
    for words in (done.err, text):
        assert f"{len(changed)} tiles of the earlier plan change: {changed[0]}" in words
        assert f"Lay {len(changed)} tiles of this plan: {changed[0]}" in words
    assert "A statue stood at row 22, column 27." in text
    assert "--keep 1-133" in text


def test_a_block_leaves_numbers_unused_and_the_plan_can_be_revised_again(old):
    first = assert_revises(old, tileprint.make(plan=old, keep="1-9", block="8,8,3x3", effort=0.05))
    assert (first["version"], len(first["unused"])) == (1, 3)
    plan = tileprint.make(plan=first, keep="none", statue=(12, 2), effort=0.05)
    assert assert_revises(first, plan)["unused"] == first["unused"]
    assert "unused" not in saved(tileprint.make(plan=first, order="rows"))
    with pytest.raises(InputError, match="names no tile"):
        tileprint.make(plan=first, keep=first["unused"][0])
    first["unused"].pop()
    assert [problem.code for problem in tileprint.verify(first).problems] == ["numbering"]


@pytest.mark.parametrize("unused", [7, ["7"], [-1], [[1, 2]]])
def test_faulty_unused_numbers_are_refused(old, unused):
    with pytest.raises(InputError, match='"unused" has'):
        tileprint.make(plan=old | {"unused": unused})


def test_the_sheet_says_whether_the_numbers_are_a_laying_order(old):
    seen = set()
    for statue in [(5, 3), (13, 12), (2, 14), (9, 0), (6, 4)]:
        plan = tileprint.make(plan=old, keep="none", statue=statue, effort=0.05)
        (text,) = read.pdf_texts(plan.render("pdf"))
        last_squares = [max(tile["cells"]) for tile in saved(plan)["tiles"]]
        seen.add(in_order := last_squares == sorted(last_squares))
        assert ("Lay the tiles in the order" if in_order else "not a laying order") in text
        assert ("No tile changes." in text) == (statue == (5, 3))
    assert seen == {True, False}


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (
            "--keep all --statue 9,9",
            r"Tile {} is to be kept, but is in the way of the statue at 9,9",
        ),
        ("--keep all --block 9,9,1x3", r"is in the way of the block at 9,"),
        ("--keep 1-40 --statue 14,14", r"The square at 5,3 is walled off"),
    ],
)
def test_a_refusal_names_tiles_to_free_and_freeing_them_works(cli, old, change, fault):
    Path("old.json").write_text(json.dumps(old))
    refused = cli(f"make --plan old.json {change} --effort 0.05 -o new.json")
    assert refused.code == 3
    assert fault.format(tileprint.make(plan=old).tiling.tile_at(9, 9).number) in refused.err
    assert not Path("new.json").exists()
    moved, advised = change.split(" ", 2)[2], refused.err.split()[-1].rstrip(".")
    assert cli(f"make --plan old.json {moved} --keep {advised} --effort 0.05").code == 0


def test_fillers_come_only_when_allowed_or_already_there(old):
    with pytest.raises(NoTilingError, match=r"whatever is kept.*remainder of 2"):
        tileprint.make(plan=old, keep="none", block="9,9,2x2")
    plan = tileprint.make(plan=old, keep="none", block="9,9,2x2", fillers=True)
    filled = assert_revises(old, plan)
    (square,) = next(tile["cells"] for tile in filled["tiles"] if len(tile["cells"]) == 1)
    moved = tileprint.make(plan=filled, keep="none", statue=tuple(square))
    assert (plan.fillers, moved.fillers, len(moved.to_lay)) == (2, 2, 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"plan": None, "k": 2}, "needs the plan"),
        ({"keep": "1-99"}, "run from 1 to 85"),
        ({"order": "recursive"}, "cannot be used with keep"),
        ({"piece": "domino"}, "a plan of trominoes"),
        ({"site": "site.toml"}, "only revise the plan of a site"),
        ({"statue": (16, 0)}, "off the yard"),
        ({"block": "5,3,1x3"}, "covers the statue"),
        ({"statue": (0, 0), "color_by": "level"}, "solved by recursion"),
    ],
)
def test_what_cannot_be_meant_is_refused(old, options, message):
    with pytest.raises(InputError, match=message):
        tileprint.make(**{"plan": old, "keep": "none"} | options)


def test_new_tiles_and_the_former_statue_show_in_black_and_white(old):
    plan = tileprint.make(plan=old, keep="none", statue=(9, 9), theme="mono", color_by="none")
    (page,) = read.open_pdf(plan.render("pdf"))
    image, (grid, _) = read.pdf_image(page, 300), read.find_grid(read.pdf_words(page))

    def is_black(row, col):
        return read.color_at(image, *grid.point(row, col), 300) == "#000000"

    tiling, new = plan.tiling, set(plan.to_lay)
    for row in range(16):
        for col in range(1, 16):
            left, right = tiling.tile_at(row, col - 1), tiling.tile_at(row, col)
            if left and right and left != right:
                assert is_black(row + 0.5, col) == bool(new & {left.number, right.number})
    assert is_black(5.1, 3.1)
    assert not is_black(12.1, 3.1)
    assert "New tile, to lay" in read.pdf_text(page)
    assert "Where a statue stood" in read.pdf_text(page)
    assert f"new tiles outlined: {plan.to_lay[0]}" in plan.alt_text
    assert "former place marked at row 5, column 3" in plan.alt_text


def test_long_lists_get_a_sheet_of_their_own():
    old = saved(tileprint.make(k=6, statue=(0, 0)))
    plan = tileprint.make(plan=old, keep="none", statue=(63, 40), effort=0.1, labels="none")
    first, *_, last = texts = read.pdf_texts(plan.render("pdf"))
    assert "and more." in first
    assert f"listed from sheet {len(texts)}." in first
    listed = last.split("of this plan: ")[1].split(".")[0]
    assert set(tileprint.make(plan=old, tiles=listed).render("txt").split()) - {b".", b"S"} == {
        b"%d" % number for number in plan.to_lay
    }
    assert faults(plan) == []


@pytest.mark.parametrize("statue", [(5, 3), (12, 2)])
def test_order_rows_numbers_the_free_tiles_and_leaves_their_products(statue):
    products = {"product": ["Sand=tan 50%", "Slate=gray"], "seed": 1}
    old = saved(tileprint.make(k=4, statue=(5, 3), **products))
    plan = tileprint.make(plan=old, keep="60-64", statue=statue, order="rows", effort=0.05)
    before, after = tiles(old), tiles(saved(plan))
    assert list(after) == list(range(1, 86))
    assert all(after[number] == before[number] for number in range(60, 65))
    lasts = [max(tile["cells"]) for number, tile in after.items() if not 60 <= number <= 64]
    assert lasts == sorted(lasts)
    assert all(tile in after.values() for n, tile in before.items() if n not in plan.to_lift)
    (text,) = read.pdf_texts(plan.render("pdf"))
    assert "Lay the tiles that are not kept in the order" in " ".join(text.split())


def test_every_sheet_of_a_set_says_that_it_is_revised():
    old = saved(tileprint.make(k=6, statue=(0, 0)))
    plan = tileprint.make(plan=old, keep="none", statue=(0, 1), effort=0.05)
    texts = read.pdf_texts(plan.render("pdf"))
    assert len(texts) > 2
    assert all("revised: 1 changed, 1 new" in " ".join(text.split()) for text in texts)


def test_a_job_table_revises(cli, old):
    Path("old.json").write_text(json.dumps(old))
    Path("jobs.csv").write_text('plan,keep,statue,output\nold.json,"1-5,9","9,9",new.json\n')
    assert cli("batch jobs.csv -o out/").code == 0
    expected = tileprint.make(plan=old, keep="1-5,9", statue=(9, 9)).render("json")
    assert Path("out/new.json").read_bytes() == expected


def test_a_site_keeps_its_grid_and_its_statue_keeps_its_shape(paved):
    plan = tileprint.make(plan=paved, keep="1-3", statue=(6, 8), block="8,2,2x2")
    new = assert_revises(paved, plan)
    (x, y), (urn, block) = new["site"]["origin_mm"], new["site"]["obstacles"]
    assert [x, y] == paved["site"]["origin_mm"]
    assert urn["name"] == "Urn"
    assert urn["corners_mm"] == [[x + 8.5 * 250 + dx, y + 6.5 * 250] for dx in (-300, 300)]
    assert block["corners_mm"][::2] == [[x + 500, y + 2000], [x + 1000, y + 2500]]
    assert "Former statue or block" in read.pdf_texts(plan.render("pdf"))[0]
    assert faults(plan) == []


def test_a_new_site_file_may_leave_numbers_unused(folder, paved):
    Path("new.toml").write_text(SITE.replace("600mm", "1400mm"))
    plan = tileprint.make(plan=paved, keep="none", site="new.toml")
    new = assert_revises(paved, plan)
    assert new["unused"]
    assert len(plan.render("csv").splitlines()) == 1 + len(new["tiles"])
    Path("new.toml").write_text(SITE)
    assert_revises(new, tileprint.make(plan=new, keep="none", site="new.toml"))
    assert not tileprint.make(plan=paved, keep="all", site="new.toml").to_lay
    assert list(tiles(saved(tileprint.make(plan=new, order="rows"))))[-1] == len(new["tiles"])


def test_a_site_refuses_what_it_cannot_do(paved):
    with pytest.raises(NoTilingError, match="is to be kept, but is in the way of 'Urn'"):
        tileprint.make(plan=paved, keep="all", statue=(6, 8))
    with pytest.raises(InputError, match="sizes would be lost"):
        tileprint.make(plan=paved, keep="none", statue="6,8; 2,8")
    handouts, verify = partial(tileprint.handouts, pupils=1), partial(tileprint.verify, ["1"])
    for command in (tileprint.check, tileprint.steps, handouts, verify):
        with pytest.raises(InputError, match="is of a site"):
            command(plan=paved)
