import re
import shutil
import sys

import pytest
from support import readback as read
from support.processes import ROOT, run

import tileprint

INDEX = """Title
=====

.. tileprint::
   :k: 3
   :statue: 4,6
   :name: levels
   :align: center
   :caption: Each color is one *level* of the recursion.

.. tileprint::
   :map: patio.txt
   :width: 60%
   :alt: An L-shaped patio.
"""
CONF = 'extensions = ["tileprint.integrations.sphinx"]\nnumfig = True\n'


@pytest.fixture
def site(folder):
    (site := folder / "source").mkdir()
    shutil.copy(ROOT / "examples/sphinx-site/patio.txt", site)
    (site / "conf.py").write_text(CONF)
    (site / "index.rst").write_text(INDEX)
    return site


def build(*flags):
    done = run([sys.executable, "-m", "sphinx", "-q", "--no-color", *flags, "source", "out"])
    assert done.returncode == 0, done.stderr.decode()
    return done.stderr.decode()


def pictures(folder, page="index"):
    return re.findall(
        r'<img [^>]*src="([^"]+)"', (folder / f"out/{page}.html").read_text(encoding="utf-8")
    )


def test_html_gets_svg_figures_that_are_cached_until_their_files_change(folder, site):
    assert build() == ""
    page = (folder / "out/index.html").read_text(encoding="utf-8")
    wanted = [
        "align-center",
        'id="levels"',
        "one <em>level</em> of",
        "Fig. 1",
        'alt="An L-shaped patio',
        "21 L-tiles, statue at row 4",
    ]
    assert [words for words in wanted if words not in page] == []
    assert re.search('width(: |=")60%', page)
    first = pictures(folder)
    assert all((folder / "out" / name).read_bytes().startswith(b"<svg") for name in first)

    cached = {
        path: path.stat().st_mtime_ns for path in (folder / "out/.doctrees/tileprint").iterdir()
    }
    (site / "patio.txt").write_text("...\n...\n")
    build()
    second = pictures(folder)
    assert (second[0] == first[0], second[1] == first[1]) == (True, False)
    assert all(path.stat().st_mtime_ns == time for path, time in cached.items())


def test_html_renders_no_pdf_and_latex_gets_its_own_from_the_same_reading(folder, site):
    assert build() == ""
    assert list(folder.rglob("*.pdf")) == []
    assert build("-b", "latex") == ""
    pdfs = sorted((folder / "out").glob("tileprint-*.pdf"))
    (tex,) = (folder / "out").glob("*.tex")
    assert len(pdfs) == 2
    assert all(f"{{{path.stem}}}.pdf" in tex.read_text(encoding="utf-8") for path in pdfs)
    assert all("Statue" in read.pdf_texts(path.read_bytes())[0] for path in pdfs)


def test_parallel_pages_share_a_figure_follow_a_theme_file_and_warn_by_line(folder, site):
    (site / "sub").mkdir()
    (site / "mine.toml").write_text('[statue]\nfill = "#123456"')
    for number in range(8):
        figure = ".. tileprint::\n   :k: 2\n   :statue: 0,0; 0,3; 3,0; 3,3\n   :theme: /mine.toml\n"
        (site / f"sub/page{number}.rst").write_text(f":orphan:\n\n{figure}")
    (site / "bad.rst").write_text(
        ":orphan:\n\n.. tileprint::\n   :k: 2\n   :statue: 9,9\n\n.. tileprint::\n   :kk: 2\n"
    )
    warnings = build("-j", "2")
    assert re.search(r"bad\.rst:3: WARNING: .*last row is 3", warnings)
    assert re.search(r'(?s)bad\.rst:7: .*unknown option: "kk"', warnings)
    (name,) = {pictures(folder, f"sub/page{number}")[0] for number in range(8)}
    assert b"#123456" in (folder / "out/sub" / name).read_bytes()
    (site / "mine.toml").write_text('[statue]\nfill = "#654321"')
    build()
    assert b"#654321" in (folder / "out/sub" / pictures(folder, "sub/page0")[0]).read_bytes()


def test_a_body_is_a_map_and_steps_are_one_picture_in_both_formats(folder, site):
    figures = [
        ".. tileprint::\n   :fillers:\n\n   ##..\n   #S..\n   #...\n   ....\n",
        ".. tileprint::\n   :k: 2\n   :statue: 1,1\n   :by: tile\n",
        ".. tileprint::\n   :k: 2\n   :statue: 1,1\n   :frame: 1\n",
    ]
    (site / "index.rst").write_text("\n".join(["Title\n=====\n", *figures]))
    assert build() == ""
    page = (folder / "out/index.html").read_text(encoding="utf-8")
    assert "4 × 4 squares, 3 L-tiles, 2 fillers, statue at row 1, column 1" in page
    assert "1 L-tile laid so far" in page
    assert build("-b", "latex") == ""
    pdfs = [read.pdf_texts(path.read_bytes()) for path in folder.glob("out/*.pdf")]
    assert [len(pages) for pages in pdfs] == [1, 1, 1]
    assert sum("Start" in pages[0] and "Step 5" in pages[0] for pages in pdfs) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a link to a folder.")
def test_a_linked_folder_and_brackets_in_a_path_lose_no_picture(folder, site):
    (elsewhere := folder / "far/and/deep").mkdir(parents=True)
    (elsewhere / "page.rst").write_text(":orphan:\n\n.. tileprint::\n   :k: 1\n   :statue: 0,0\n")
    (site / "linked").symlink_to(elsewhere)
    assert build("-d", "cache [1]") == ""
    (name,) = pictures(folder, "linked/page")
    assert (folder / "out/linked" / name).read_bytes().startswith(b"<svg")


def test_defaults_hold_until_a_directive_overrules_them(folder, site):
    (site / "mine.toml").write_text('[statue]\nfill = "#123456"')
    defaults = {"theme": "mine.toml", "class": "wide", "width": "40%"}
    (site / "conf.py").write_text(f"{CONF}tileprint_defaults = {defaults}")
    (site / "index.rst").write_text(INDEX + "   :theme: auto\n")
    assert build() == ""
    page = (folder / "out/index.html").read_text(encoding="utf-8")
    (name,) = pictures(folder)
    assert b"#123456" in (folder / "out" / name).read_bytes()
    assert re.search('<img [^>]*width(: |=")40%', page)
    assert page.count("tileprint wide") == 2
    assert re.search('<svg style="width:60%;[^>]*"An L-shaped patio.".*currentColor', page)

    (site / "conf.py").write_text(CONF + 'tileprint_defaults = {"them": "dark"}')
    assert "In tileprint_defaults, 'them' is not an option" in build()


def test_the_chapter_on_induction_builds_with_every_figure(folder):
    shutil.copytree(ROOT / "examples" / "sphinx-site", "source")
    assert build() == ""
    page = (folder / "out/induction.html").read_text(encoding="utf-8")
    assert (page.count('<svg style="'), page.count("<img")) == (9, 0)
    assert build("-b", "latex") == ""
    assert len(list(folder.glob("out/tileprint-*.pdf"))) == 10


def test_a_directive_draws_a_proof_the_statue_map_or_the_tree(folder, site):
    figures = [
        ".. tileprint::\n   :check:\n   :size: 5\n   :statue: 0,1\n",
        ".. tileprint::\n   :statue-map:\n\n" + "   .....\n" * 5,
        ".. tileprint::\n   :size: 5\n   :check:\n",
        ".. tileprint::\n   :k: 2\n   :statue: 0,1\n   :tree:\n   :frame: 2\n",
    ]
    (site / "index.rst").write_text("\n".join(["Title\n=====\n", *figures]))
    assert build() == ""
    assert [(folder / "out" / name).read_bytes() for name in pictures(folder)] == [
        tileprint.check(size=5, statue=(0, 1)).drawing.render(),
        tileprint.check(size=5, statue_map=True).drawing.render(),
        tileprint.check(size=5).drawing.render(),
        tileprint.steps(k=2, statue=(0, 1), tree=True, frame=2).render(),
    ]


def test_a_width_that_is_a_length_lays_the_figure_out(folder, site):
    options = ["6cm", "144pt", "6cm\n   :paper: a5", "300px", "21mm"]
    figures = (f".. tileprint::\n   :k: 3\n   :statue: 1,1\n   :width: {w}\n" for w in options)
    (site / "index.rst").write_text("\n".join(["Title\n=====\n", *figures]))
    (warning,) = build().splitlines()
    least = re.search(r"index.rst:25: .* needs (\d+) mm", warning)[1]
    wanted = [{"width": "6cm"}, {"width": "2in"}, {"paper": "a5"}, {}, {"width": f"{least}mm"}]
    assert [(folder / "out" / name).read_bytes() for name in pictures(folder)] == [
        tileprint.make(k=3, statue=(1, 1), layout="figure", **each).render() for each in wanted
    ]
    assert re.search('width(: |=")6cm', (folder / "out/index.html").read_text(encoding="utf-8"))
