"""A typed grid as a plan."""

import io
import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, strategies
from support import readback as read

import tileprint
from tileprint import InputError, TileprintWarning

HALF = "1 1 . .\n1 S 4 .\n. 4 4 .\n. . . .\n"
WHOLE = "1 1 5 5\n1 S 4 5\n6 4 4 7\n6 6 7 7\n"


def test_an_unfinished_grid_is_drawn_as_it_stands(cli):
    Path("half.txt").write_text(HALF)
    assert cli("make --plan half.txt").out == HALF
    assert cli("make --plan half.txt --start 7").out == HALF.replace("1", "7").replace("4", "8")
    assert cli("make --plan half.txt -o half.pdf").code == 0
    (page,) = read.open_pdf(Path("half.pdf").read_bytes())
    assert "2 L-tiles laid so far" in read.pdf_text(page)
    assert "MATERIALS" not in read.pdf_text(page)
    assert len(tileprint.steps(plan="half.txt")) == 3


def test_it_is_finished_from_standard_input_or_from_rows(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(HALF.encode())))
    assert cli("make --plan - --keep all").out == WHOLE
    for rows in (HALF.splitlines(), [line.split() for line in HALF.splitlines()]):
        plan = tileprint.make(plan=rows, keep="all")
        assert (plan.render("txt").decode(), plan.to_lift, plan.to_lay) == (WHOLE, (), (5, 6, 7))


def test_a_finished_grid_is_a_plan_like_any_other():
    rows = WHOLE.splitlines()
    saved = json.loads(tileprint.make(plan=rows).render("json"))
    assert saved["unused"] == [2, 3]
    assert tileprint.verify(saved, plan=rows).valid
    assert tileprint.check(plan=rows).tileable


def test_a_bare_grid_takes_the_piece_that_is_asked_for():
    assert len(tileprint.make(plan=["......"] * 2, keep="all", piece="domino").to_lay) == 6


@pytest.mark.parametrize("yard", ["--plan half.txt", "--k 2 --statue 0,0 --tiles none"])
@pytest.mark.parametrize("suffix", ["json", "xlsx", "csv", "dxf"])
def test_nothing_unfinished_passes_for_finished(cli, folder, yard, suffix):
    Path("half.txt").write_text(HALF)
    refused = cli(f"make {yard} -o plan.svg -o plan.{suffix}")
    assert refused.code == 2
    assert "--keep all" in refused.err
    assert [path.name for path in folder.iterdir()] == ["half.txt"]


@pytest.mark.parametrize("command", ["check", "handouts --pupils 2 -o class.pdf"])
def test_commands_that_would_ignore_the_laid_tiles_refuse(cli, command):
    Path("half.txt").write_text(HALF)
    refused = cli(f"{command} --plan half.txt")
    assert refused.code == 2
    assert "--keep all" in refused.err


def test_a_lone_label_is_a_filler_with_a_warning():
    with pytest.warns(TileprintWarning, match="read as a filler, at 1,1"):
        assert tileprint.make(plan=["1 1 S", "1 2 ."]).fillers == 1


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["1 1 1", ". . ."], "not an L"),
        (["1 2", "3 4"], "no whole tile"),
        (["1 1 9999999", "1 9999999 9999999"], "Number its tiles from 1"),
    ],
)
def test_what_is_no_plan_is_refused(rows, message):
    with pytest.raises(InputError, match=message):
        tileprint.make(plan=rows)


@pytest.mark.filterwarnings("ignore::tileprint.errors.TileprintWarning")
@given(strategies.lists(strategies.text("11220..S#A ,", min_size=1, max_size=6), max_size=4))
def test_any_rows_are_finished_or_refused(rows):
    with suppress(tileprint.TileprintError):
        plan = tileprint.make(plan=rows, keep="none", fillers=True)
        assert tileprint.verify(json.loads(plan.render("json"))).valid
