"""A crew has snapped the baselines, so a revision holds them. Seen through the files."""

import json
import re
from itertools import product

import pytest
import shapely
from support import readback as read

import tileprint
from tileprint import InputError

pytestmark = pytest.mark.filterwarnings("ignore:The plan has .* under a third")
SITE = 'cell="300mm"\nunit="mm"\noutline={width=6000, height=4200}\n'


def with_oak(folder, x, y, **options):
    (folder / "a.toml").write_text(SITE + f"statue=[{{x={x}, y={y}, diameter=700}}]")
    return tileprint.make(site="a.toml", **options)


def saved(plan):
    return json.loads(plan.render("json"))


def sheet(plan):
    return " ".join(" ".join(read.pdf_texts(plan.render("pdf"))).split())


def setting_out(plan):
    return sheet(plan).split("Baseline A, at y")[1].split("Statue")[0]


@pytest.fixture
def old(folder):
    return saved(with_oak(folder, 1500, 1200, effort=0.01))


def test_a_revision_keeps_them_and_so_does_its_saved_plan(folder, old):
    before = setting_out(tileprint.make(plan=old))
    check = shapely.LinearRing(old["site"]["baselines_mm"])
    x, y = max(
        product((900, 3000, 5100), (900, 3300)), key=lambda at: check.distance(shapely.Point(at))
    )
    plan = with_oak(folder, x, y, plan=old, keep="none")
    assert "moved" not in sheet(plan)
    assert setting_out(plan) == before
    assert setting_out(tileprint.make(plan=saved(plan), start=5)) == before
    chosen = saved(plan)
    chosen["site"]["baselines_mm"] = [[at + 600 for at in chosen["site"]["origin_mm"]]]
    assert setting_out(tileprint.make(plan=chosen)).split()[0] == "600"


def test_a_line_that_is_blocked_moves_and_the_sheet_says_so(folder, old):
    (x, y), *_ = old["site"]["baselines_mm"]
    plan = with_oak(folder, x, y, plan=old, keep="none")
    new = saved(plan)["site"]["baselines_mm"]
    assert shapely.LinearRing(new).distance(shapely.Point(x, y)) > 350
    moved = [new[0][0] != x, new[0][1] != y]
    assert sum(moved) == 1
    assert [f"Baseline {name} has moved from" in sheet(plan) for name in "BA"] == moved
    assert b"has moved from" in plan.render("html")


def test_a_blocked_diagonal_moves_only_the_marks(folder, old):
    crossing, *marks = old["site"]["baselines_mm"]
    middle = shapely.LineString(marks).centroid
    plan = with_oak(folder, middle.x, middle.y, plan=old, keep="none")
    assert saved(plan)["site"]["baselines_mm"][0] == crossing
    assert "check marks have moved" in sheet(plan)


@pytest.mark.parametrize(
    "value", [[], "A", [[17, 17]], [[0, 0], [300, 0]], [[0, 0], [9, 9], [0, 9]]]
)
def test_saved_lines_must_be_square_and_on_joints(old, value):
    old["site"]["baselines_mm"] = value
    with pytest.raises(InputError, match="baselines_mm"):
        tileprint.make(plan=old)


def test_on_a_round_yard_a_moved_line_is_measured_from_the_center(folder):
    def round_yard(x, y, **options):
        oak = f"statue=[{{x={x}, y={y}, diameter=700}}]"
        (folder / "a.toml").write_text(
            SITE.replace("width=6000, height=4200", "diameter=4000") + oak
        )
        return tileprint.make(site="a.toml", **options)

    old = saved(round_yard(3000, 3000, effort=0.01))
    before = old["site"]["baselines_mm"][0]
    plan = round_yard(*before, plan=old, keep="none")
    after = saved(plan)["site"]["baselines_mm"][0]
    moves = re.findall(r"from ([xy]) (-?[\d ]+) to . (-?[\d ]+):", sheet(plan))
    assert [(axis, *(int(mm.replace(" ", "")) for mm in ends)) for axis, *ends in moves] == [
        (axis, round(was - 2000), round(now - 2000))
        for axis, was, now in zip("yx", before[::-1], after[::-1], strict=True)
        if was != now
    ]
    assert moves
