import re
import shutil
import sys

import pytest
from support import readback as read
from support.processes import ROOT, run


@pytest.fixture
def site(folder):
    return shutil.copytree(ROOT / "examples" / "sphinx-site", folder / "source")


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


def test_latex_gets_vector_pdf(folder, site):
    assert build("-b", "latex") == ""
    pdfs = sorted((folder / "out").glob("tileprint-*.pdf"))
    (tex,) = (folder / "out").glob("*.tex")
    assert len(pdfs) == 2
    assert all(path.stem in tex.read_text(encoding="utf-8") for path in pdfs)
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
    pdfs = [read.pdf_texts(path.read_bytes()) for path in folder.glob("out/.doctrees/*/*.pdf")]
    assert [len(pages) for pages in pdfs] == [1, 1, 1]
    assert sum("Start" in pages[0] and "Step 5" in pages[0] for pages in pdfs) == 1
