import json
import runpy
import shutil
import sys
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import readback as read
from support.processes import ROOT, needs_pip, succeed
from support.proofreading import layout_faults

EXAMPLES = ROOT / "examples"
SORT = runpy.run_path(str(EXAMPLES / "merge_sort.py"))
SEARCH = runpy.run_path(str(EXAMPLES / "matrix_search.py"))


@st.composite
def sorted_matrices(draw):
    cols = draw(st.integers(1, 6))
    steps = draw(
        st.lists(st.lists(st.integers(0, 3), min_size=cols, max_size=cols), min_size=1, max_size=6)
    )
    across = [list(accumulate(row)) for row in steps]
    return [list(row) for row in zip(*map(accumulate, zip(*across, strict=True)), strict=True)]


@given(st.lists(st.integers(-9999, 9999), max_size=13))
def test_merge_sort_sorts_and_draws_any_list(items):
    assert SORT["merge_sort"](items).result == sorted(items)
    assert list(layout_faults(SORT["handout"](items))) == []


@given(sorted_matrices(), st.integers(-1, 30))
def test_both_searches_find_just_what_is_there(matrix, target):
    for name in ("drop_quadrants", "walk_from_corner"):
        probes = SEARCH[name](matrix, target)
        row, col = probes[-1][0]
        assert (matrix[row][col] == target) == any(target in line for line in matrix)
        assert all(matrix[r][c] != target for _, dropped in probes for r, c in dropped)
    assert list(layout_faults(SEARCH["handout"](matrix, target))) == []


@pytest.mark.parametrize(
    ("script", "words"),
    [("merge_sort.py", "3 6 7 11 12 14 23 45"), ("matrix_search.py", "15, 11, 12, 16, 9, 14, 13")],
)
def test_the_scripts_draw_their_lessons(folder, script, words):
    succeed([sys.executable, EXAMPLES / script, "-o", "a.pdf"])
    assert words in read.pdf_texts((folder / "a.pdf").read_bytes())[0]


def test_one_script_regenerates_the_gallery(folder):
    succeed([sys.executable, EXAMPLES / "make_gallery.py", folder])
    assert {path.name for path in folder.iterdir()} == {
        path.name for path in (EXAMPLES / "gallery").iterdir()
    }
    for name in ("figure-light.svg", "figure-dark.svg"):
        made, kept = (
            [word.text for word in read.svg_words((place / name).read_bytes())]
            for place in (folder, EXAMPLES / "gallery")
        )
        assert made == kept


@needs_pip
def test_the_tikz_renderer_installs_and_keeps_the_contract(folder):
    shutil.copytree(EXAMPLES / "tikz-renderer", "package")
    succeed(
        [
            sys.executable,
            "-m",
            "pip",
            "install",
            "--no-build-isolation",
            "--no-deps",
            "--no-index",
            "--target",
            "site",
            "./package",
        ]
    )
    env = {"PYTHONPATH": str(folder / "site")}
    assert "tikz" in [
        each["name"] for each in json.loads(succeed("list --json", env=env))["formats"]
    ]
    succeed("make --k 2 --statue 1,1 --title R&D_1 -o yard.tex", env=env)
    tex = (folder / "yard.tex").read_text(encoding="utf-8")
    assert all(f"{{{words}}};" in tex for words in (r"R\&D\_1", 1, 2, 3, 4, 5))
    succeed(
        [sys.executable, "-c", "from tileprint.plugin import *; check_renderer('tikz')"], env=env
    )
