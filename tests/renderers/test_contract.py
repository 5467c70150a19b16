import json
import sys
from itertools import count

import pytest
from support.processes import install_plugin, needs_cairo, run, succeed

import tileprint
from tileprint.plugin import check_renderer, register_renderer
from tileprint.renderers.registry import BUILT_IN, Facts, facts_of

EVERY_FORMAT = [
    pytest.param(name, marks=[needs_cairo] if target.startswith("cairo") else [])
    for name, target in BUILT_IN.items()
]


class Words:
    description = "Only the text"
    suffixes = (".words",)
    takes = "page"

    def render(self, document, out):
        out.write(repr([getattr(s, "text", "") for s in document.pages[0].plain_shapes()]).encode())


@pytest.mark.parametrize("name", EVERY_FORMAT)
def test_every_renderer_keeps_the_contract(name):
    assert check_renderer(name) is None


@pytest.mark.parametrize("name", EVERY_FORMAT)
def test_two_fresh_processes_write_the_same_bytes(name):
    command = f"make --size 7x8 --statue random --seed 3 --fillers --cell 1ft --format {name}"
    first, second = (
        succeed(command, env={"PYTHONHASHSEED": seed, "TZ": zone})
        for seed, zone in (("1", "UTC"), ("2", "JST-9"))
    )
    assert first == second


def test_the_bytes_do_not_depend_on_what_the_process_drew_before():
    tileprint.make(k=2, statue=(0, 0), title="Ωμέγα").render("pdf")
    assert tileprint.make(k=3, statue=(1, 2)).render("pdf") == succeed(
        "make --k 3 --statue 1,2 --format pdf"
    )


def test_a_renderer_states_its_facts_or_gets_the_defaults():
    register_renderer("words", Words)
    assert facts_of("words") == Facts(binary=False, pixels=True, media_type=None)
    assert facts_of("PDF") == Facts(binary=True, pixels=False, media_type="application/pdf")


@pytest.mark.parametrize(
    ("render", "fault"),
    [
        (lambda self, document, out: None, "writes nothing"),
        (lambda self, document, out: out.write(b"same"), "same bytes"),
        (lambda self, document, out, ticks=count(): out.write(b"%d" % next(ticks)), "second time"),  # noqa: B008
        (lambda self, document, out: print("drawing"), "prints"),
        (lambda self, document, out: out.close(), "closes"),
        (lambda self, document, out: 1 / 0, "division by zero"),
    ],
)
def test_the_contract_catches_a_bad_renderer(render, fault):
    with pytest.raises(tileprint.OutputError, match=fault):
        check_renderer(type("Bad", (Words,), {"render": render}))


def test_the_contract_catches_a_renderer_that_drops_pages():
    with pytest.raises(tileprint.OutputError, match="two pages"):
        check_renderer(type("Lazy", (Words,), {"takes": "pages"}))


def test_a_renderer_can_be_added_at_run_time(folder):
    register_renderer("words", Words())
    (path,) = tileprint.make(k=1, statue=(0, 0)).save("yard.WORDS")
    assert "Courtyard tiling plan" in path.read_text(encoding="utf-8")
    with pytest.raises(tileprint.InputError, match="built in"):
        register_renderer("svg", Words())
    with pytest.raises(tileprint.InputError, match="needs a description"):
        register_renderer("nothing", object())


@pytest.mark.parametrize("source", ["raise RuntimeError('no dice')", "raise SystemExit('no dice')"])
def test_a_plugin_that_fails_on_import_breaks_nothing_else(folder, source):
    env = install_plugin(folder, "broken", source)
    entries = {
        each["name"]: each for each in json.loads(succeed("list --json", env=env))["formats"]
    }
    assert "no dice" in entries["broken"]["error"]
    assert succeed("make --k 1 --statue 0,0 --format svg", env=env).startswith(b"<svg")
    done = run("make --k 1 --statue 0,0 --format broken", env=env)
    assert (done.returncode, b"no dice" in done.stderr, b"Traceback" in done.stderr) == (
        1,
        True,
        False,
    )


def test_a_plugin_that_fails_halfway_leaves_every_old_file(cli, folder):
    def render(self, document, out):
        out.write(b"half")
        raise ValueError("out of ink")

    register_renderer("words", type("Flaky", (Words,), {"render": render}))
    for name in ("a.svg", "a.words"):
        (folder / name).write_text("old")
    done = cli("make --k 1 --statue 0,0 -o a.svg -o a.words")
    assert (done.code, "out of ink" in done.err) == (1, True)
    assert {path.name: path.read_text() for path in folder.iterdir()} == {
        "a.svg": "old",
        "a.words": "old",
    }


def test_without_libcairo_only_its_formats_fail(folder):
    (folder / "cairosvg.py").write_text("raise OSError('no library called cairo-2 was found')")
    env = {"PYTHONPATH": str(folder)}
    succeed("make --k 1 --statue 0,0 -o a.svg -o a.png -o a.pdf", env=env)
    done = run("make --k 1 --statue 0,0 -o a.eps", env=env)
    assert (done.returncode, b"libcairo2" in done.stderr) == (1, True)


def test_without_ezdxf_the_extra_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "ezdxf", None)
    assert "'dxf' extra" in cli("make --k 1 --statue 0,0 -o a.dxf").err


@pytest.mark.parametrize(
    ("code", "unused"),
    [
        ("import tileprint", "typer rich PIL reportlab svgwrite pysat tileprint.api"),
        ("run('make --k 3 --statue 1,1'.split())", "rich PIL reportlab svgwrite pysat"),
        ("run('make --k 3 --statue 1,1 -o a.svg'.split())", "rich reportlab cairosvg pysat"),
        ("run('make --k 3 --statue 1,1 -o a.png'.split())", "reportlab svgwrite cairosvg numpy"),
        (
            "run('make --k 5 --statue 10,3 -o a.pdf'.split())",
            "svgwrite cairosvg openpyxl xlsxwriter ezdxf rich numpy shapely pysat bidi "
            "charset_normalizer multiprocessing tileprint.readers.plans tileprint.readers.sites "
            "tileprint.sheets.sites tileprint.sheets.screen tileprint.pipeline.products "
            "tileprint.pipeline.revising tileprint.solvers.cutting tileprint.solvers.trominoes "
            "tileprint.model.sites.site tileprint.grading tileprint.jobs",
        ),
    ],
)
def test_each_format_loads_only_what_it_uses(folder, code, unused):
    setup = "from tileprint.cli.app import run; " if code.startswith("run") else ""
    loaded = succeed([sys.executable, "-c", f"{setup}{code}; import sys; print(*sys.modules)"])
    assert set(unused.split()) & set(loaded.decode().split()) == set()
