"""Every release's names, parameters and flags, and the first one's commands and exit codes."""

import inspect
import json
import re
import tomllib
from pathlib import Path
from pkgutil import resolve_name

import pytest
from font_source_sans_pro import font_directory
from support import readback as read
from support.processes import install_plugin, run

import tileprint

SURFACES = [
    tomllib.loads(path.read_text()) for path in sorted(Path(__file__).parent.glob("surface*.toml"))
]


def entries(table):
    """Return each key and value of a table, from the record of every release."""
    return [entry for surface in SURFACES for entry in surface[table].items()]


def for_each(table):
    found = entries(table)
    return pytest.mark.parametrize(("name", "recorded"), found, ids=[name for name, _ in found])


@for_each("names")
def test_names(name, recorded):
    module, released = resolve_name(name), recorded.split()
    assert [name for name in released if not hasattr(module, name)] == []
    assert set(released) <= set(module.__all__)


@for_each("parameters")
def test_parameters_keep_their_names_places_and_defaults(name, recorded):
    released = inspect.signature(eval(f"lambda {recorded.strip()}: None"))
    today = inspect.signature(resolve_name(name))
    for place, old in enumerate(released.parameters.values()):
        new = today.parameters[old.name]
        if old.kind is old.POSITIONAL_OR_KEYWORD:
            assert (new.kind, list(today.parameters).index(old.name)) == (old.kind, place)
        if old.default not in (old.empty, ...):
            assert new.default == old.default, old.name
    required = (old for old in released.parameters.values() if old.default is old.empty)
    today.bind(**{old.name: None for old in required})


@for_each("flags")
def test_help_lists_every_flag(cli, name, recorded):
    done = cli(name.removeprefix("tileprint"), "--help")
    shown = re.findall(r"(?<![\w-])--?[a-z][a-z-]*", re.sub(r"\x1b\[[\d;]*m", "", done.out))
    assert (done.code, set(recorded.split()) - set(shown)) == (0, set())


YARD = {"k": 3, "statue": "4,6"}
MEASURED = YARD | {"cell": "250mm"}
CHANGES = [
    (YARD, "k", [4]),
    (YARD, "statue", ["0,0", "center"]),
    ({"size": "6"}, "size", ["6x9"]),
    ({"size": "6", "cell": "300mm"}, "size", ["1.9mx2.8m"]),
    ({"k": 3, "statue": "random", "seed": 1}, "seed", [2]),
    ({"size": "6"}, "block", ["0,0,2x3"]),
    ({"size": "6"}, "piece", ["domino"]),
    (YARD, "layout", ["figure"]),
    (YARD, "theme", ["blueprint", "dark", "mono", "theme.toml"]),
    (YARD, "color_by", ["contrast", "level", "number", "none"]),
    (YARD, "labels", ["letters", "none"]),
    (YARD, "order", ["center-first", "rows"]),
    (YARD, "start", [0]),
    (YARD, "paper", ["a5", "a3", "a2", "a1", "a0", "letter", "legal", "tabloid", "300x400mm"]),
    (YARD, "width", [500]),
    (YARD, "window", ["2,2,4x4"]),
    (YARD, "title", ["North"]),
    (YARD, "note", ["Dry"]),
    (YARD, "field", ["Project=North"]),
    (YARD, "wording", ["wording.toml"]),
    (YARD, "font", [str(Path(font_directory, "SourceSansPro-Black.ttf"))]),
    *((YARD, flag, [True]) for flag in ("landscape", "no_legend", "no_rulers", "transparent")),
    (YARD, "cell", ["250mm", "30cm", "0.5m", "8in", "1ft", "1ft6in"]),
    (MEASURED, "joint", ["3mm", "1/8in"]),
    (MEASURED, "spare", [25]),
    (MEASURED, "per_box", [12]),
    (MEASURED, "scale", ["1:48"]),
]


@pytest.mark.parametrize(("base", "name", "values"), CHANGES, ids=[case[1] for case in CHANGES])
def test_each_value_changes_the_drawing_alike_as_a_flag_and_as_a_keyword(cli, base, name, values):
    def picture(options):
        """Without the title block's command, which would differ even if the option did nothing."""
        svg = tileprint.make(**options).render("svg")
        flags = [
            "--" + key.replace("_", "-") + ("" if value is True else f"={value}")
            for key, value in options.items()
        ]
        assert cli("make --format svg -o -", *flags).data == svg
        return re.sub(rb"<text[^>]*>(tileprint make|--)[^<]*</text>", b"", svg)

    pictures = [picture(base), *(picture(base | {name: value}) for value in values)]
    assert len(set(pictures)) == len(pictures)


def test_outputs(cli, folder):
    done = cli("make --k 1 --statue 0,0 --cell 250mm --dpi 50 -q -o a.png --output a.csv -o a.dxf")
    assert (done.code, done.out, done.err) == (0, "", "")
    assert read.png_image((folder / "a.png").read_bytes()).width == pytest.approx(413, abs=1)
    assert (folder / "a.csv").read_text().splitlines() == [
        "number,row,col,shape,squares,from_top_mm,from_left_mm",
        '1,1,1,notch-top-left,"(0,1) (1,0) (1,1)",250,250',
    ]
    assert "TILES" in (folder / "a.dxf").read_text()
    assert cli("make --k 1 --statue 0,0").out.split() == ["S", "1", "1", "1"]
    assert cli("--version").out.split()[-1] == tileprint.__version__


@pytest.mark.parametrize(("by", "frames"), [("level", 3), ("call", 6), ("tile", 6)])
def test_steps(cli, folder, by, frames):
    assert cli(f"steps --k 2 --statue 1,1 --by {by} -o step-{{page}}.svg").code == 0
    assert len(list(folder.glob("step-*.svg"))) == frames


def test_handouts(cli, folder):
    line = "handouts --k 3 --pupils 4 --per-page 2 --hints 2 --cutouts --seed 7"
    assert cli(f"{line} -o a.pdf --key b.pdf").code == 0
    pages = read.pdf_texts((folder / "a.pdf").read_bytes())
    assert [page.count("Tile the courtyard") for page in pages] == [2, 0, 2, 0]
    assert "2 tiles are laid" in " ".join(pages[0].split())
    assert "Seed 7" in read.pdf_texts((folder / "b.pdf").read_bytes())[0]


def test_json_answers(cli):
    verdict = json.loads(cli("check --k 3 --statue 0,0 --count --json").out)
    assert verdict.keys() >= {
        "reason",
        "advice",
        "fillers",
        "fillers_proven",
        "statue_moves",
        "seed",
    }
    wanted = {"tileable": True, "reason_code": "tiled", "statues": [[0, 0]], "tilings": 30355}
    assert {key: verdict[key] for key in wanted} == wanted

    review = json.loads(cli("verify answer-wrong.txt --k 2 --statue 1,1 --json").out)
    problem = review["problems"][0]
    assert (review["valid"], problem["code"]) == (False, "wrong-shape")
    assert ("Tile C" in problem["message"], problem["cells"]) == (True, [[1, 2], [2, 2], [3, 2]])

    lists = json.loads(cli("list --json").out)
    for kind, names in entries("lists"):
        assert {each["name"] for each in lists[kind]} >= set(names.split())


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("check --size 6", 0),
        ("verify answer-right.txt", 0),
        ("template wording", 0),
        ("batch jobs.csv -o out --dry-run", 0),
        ("verify answer-wrong.txt", 1),
        ("batch jobs.csv -o out --dry-run --joint 3mm", 1),
        ("make --k 2 --statue 9,9", 2),
        ("make --k 11 --statue 0,0", 2),
        ("make --no-such-flag", 2),
        ("make --size 3", 3),
        ("check --size 3 --fillers", 3),
        ("make --map hard.txt --effort 0.001", 4),
        ("check --size 12 --count --effort 0.001", 4),
    ],
)
def test_exit_codes(cli, line, code):
    assert cli(line).code == code


@pytest.mark.parametrize(("error", "code"), [("OSError", 1), ("KeyboardInterrupt", 130)])
def test_exit_codes_of_a_write_that_stops(folder, error, code):
    source = (folder / "tiling_plugin.py").read_text() + f"        raise {error}\n"
    done = run("make --size 6 -o a.squares", env=install_plugin(folder, "squares", source))
    assert (done.returncode, (folder / "a.squares").exists()) == (code, False)
