"""Scripts, plugins and documents that were written against the first release."""

import json
import re
import sys
from xml.etree import ElementTree

import pytest
from markdown import markdown
from PIL import Image
from support import readback as read
from support.processes import install_plugin, run, succeed

SQUARES = "5 tromino numbers 0\n1 1 2 2\n1 5 - 2\n3 5 5 4\n3 3 4 4"


def installed(folder, name, file):
    return install_plugin(folder, name, (folder / file).read_text())


def assert_shapes_show_the_yard(data):
    """The 4 by 4 yard of `SQUARES`: each number lies on its own L, on the squares that it names."""
    (page,) = data["pages"]
    assert (data["title"], page["size"]) == ("Courtyard tiling plan", [210, 297])
    assert "statue at row 1, column 2" in data["description"]
    assert (page["background"], page["font"][0][:11]) == ("#ffffff", "Source Sans")
    assert page["pixels_per_mm"] == pytest.approx(150 / 25.4)
    ells = [shape["points"] for shape in page["polygons"] if len(shape["points"]) == 6]
    ells = sorted(ells, key=lambda points: min(points)[0] - max(points)[0])[:5]  # Not the legend's.
    xs, ys = zip(*(point for points in ells for point in points), strict=True)
    grid = read.Grid(min(xs), min(ys), (max(xs) - min(xs)) / 4)
    rows = [line.split() for line in SQUARES.splitlines()[1:]]
    numbers = []
    for text in page["texts"]:
        row, col = grid.square(*text["at"])
        if 0 <= row < 4 and 0 <= col < 4:
            assert text["text"] == rows[row][col]
            numbers.append(text["text"])
    assert sorted(numbers) == list("12345")


def test_the_script(folder):
    assert succeed([sys.executable, "script.py"]) == b""
    out = {path.name: path.read_bytes() for path in (folder / "out").iterdir()}
    assert {"North", "341"} <= set(read.pdf_texts(out["yard.pdf"])[0].split())
    assert Image.open(folder / "out/steps.gif").n_frames == 6
    assert len(read.open_pdf(out["class.pdf"])) == 4
    assert "Seed 7" in read.pdf_texts(out["answers.pdf"])[0]
    assert "Row" in [word.text for word in read.svg_words(out["001.svg"])]
    assert out["yard.squares"].decode() == SQUARES
    assert_shapes_show_the_yard(json.loads(out["yard.shapes"]))

    motto = read.open_pdf(out["motto.pdf"])
    assert read.pdf_text(motto[0]).split() == ["Divide", "and", "conquer", "1", "2"]
    image = read.pdf_image(motto[0])
    assert [read.color_at(image, *at) for at in [(12, 12), (4, 4)]] == ["#bfe0f7", "#ff0000"]
    assert list(read.link_targets(motto, motto[0])) == [1]
    assert read.pdf_bookmarks(out["motto.pdf"]) == [(0, "End", 1)]


def test_an_installed_plugin_that_takes_pages(folder):
    env = installed(folder, "shapes", "pages_plugin.py")
    succeed("make --k 2 --statue 1,2 -o yard.shapes", env=env)
    assert_shapes_show_the_yard(json.loads((folder / "yard.shapes").read_bytes()))

    overview, *details = json.loads(
        succeed("make --k 6 --statue 0,0 --format shapes -o -", env=env)
    )["pages"]
    assert {link[4] for link in overview["links"]} == set(range(1, len(details) + 1))
    assert "Overview" in overview["bookmarks"][0][1]
    texts = {text["text"] for page in details for text in page["texts"]}
    assert texts >= set(map(str, range(1, 1366)))

    done = run("make --k 2 --statue 1,2 --paper a0 --landscape -o wide.shapes", env=env)
    assert (done.returncode, b"one meter wide" in done.stderr) == (2, True)


def test_an_installed_plugin_that_takes_the_tiling(folder):
    env = installed(folder, "squares", "tiling_plugin.py")
    succeed("make --k 2 --statue 1,2 --window 1,1,2x3 --labels letters -o a.squares", env=env)
    assert (folder / "a.squares").read_text() == "5 tromino letters 0\n5 - 2\n5 5 4"


def assert_figures(first, second):
    """The two figures that both documents ask for."""
    first, second = ([word.text for word in read.svg_words(svg)] for svg in (first, second))
    assert ("21" in first, "Level 3" in " ".join(first)) == (True, True)
    assert {*"ABCDE", "First", "Second; and last"} <= set(second)
    assert ("column" in first, "column" in second) == (True, False)


def test_the_sphinx_directives(folder):
    succeed([sys.executable, "-m", "sphinx", "-qW", "-D", "exclude_patterns=*.txt", ".", "out"])
    page = (folder / "out/index.html").read_text(encoding="utf-8")
    wanted = ["align-center", "wide", 'id="levels"', "60%", "<em>level</em>", 'alt="Five tiles"']
    assert [words for words in wanted if words not in page] == []
    svgs = [
        (folder / "out" / name).read_bytes() for name in re.findall(r'<img [^>]*src="(.+?)"', page)
    ]
    assert_figures(*svgs)
    assert b"1:20" in svgs[1]


@pytest.mark.parametrize(
    "name", ["tileprint", "tileprint.integrations.markdown:TileprintExtension"]
)
def test_the_markdown_blocks(folder, monkeypatch, name):
    text = (folder / "page.md").read_text(encoding="utf-8")
    monkeypatch.chdir(folder.parent)
    page = markdown(text, extensions=[name], extension_configs={name: {"base_path": str(folder)}})
    assert page.count('<figure class="tileprint">') == 2
    assert "<figcaption>A yard of 8 × 8 squares.</figcaption>" in page
    svgs = re.findall("<svg.*?</svg>", page, re.DOTALL)
    assert_figures(*svgs)
    root = ElementTree.fromstring(svgs[1])
    assert (root.get("width"), root.get("aria-label")) == ("320", "Five tiles")
