import shutil
import sys
import tarfile
from pathlib import Path
from zipfile import ZipFile

import pytest
from support import readback as read
from support.processes import ROOT, run, succeed

SOURCES = ("tileprint", "templates")
IN_THE_SDIST = (*SOURCES, "docs", "examples", "tests")


def build(kind, source):
    """Build into the working folder, with no warning from setuptools."""
    code = f"from setuptools import build_meta; build_meta.build_{kind}('..')"
    done = run([sys.executable, "-c", code], cwd=source, env={"PYTHONDONTWRITEBYTECODE": ""})
    lines = (done.stdout + done.stderr).decode().splitlines()
    assert done.returncode == 0, lines
    assert [line for line in lines if "warning:" in line.lower()] == []


def files_in(names):
    paths = (path for name in names for path in Path("source", name).rglob("*"))
    return {p.relative_to("source").as_posix() for p in paths if p.is_file() and p.suffix != ".pyc"}


@pytest.mark.parametrize("has_run", [False, True])
def test_a_wheel_built_from_the_sdist_is_whole_and_runs_outside_the_checkout(folder, has_run):
    for name in IN_THE_SDIST:
        shutil.copytree(ROOT / name, f"source/{name}", ignore=shutil.ignore_patterns("__pycache__"))
        if has_run and name != "docs":
            Path("source", name, "__pycache__").mkdir()
            Path("source", name, "__pycache__", "a.cpython-311.pyc").touch()
    for name in ("pyproject.toml", "MANIFEST.in", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, "source")
    build("sdist", "source")
    (sdist,) = folder.glob("*.tar.gz")
    with tarfile.open(sdist) as archive:
        packed = {name.partition("/")[2] for name in archive.getnames()}
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall()
    assert files_in(IN_THE_SDIST) - packed == set()
    assert [name for name in packed if name.endswith(".pyc")] == []

    build("wheel", sdist.name.removesuffix(".tar.gz"))
    (wheel,) = folder.glob("*.whl")
    with ZipFile(wheel) as archive:
        archive.extractall("site")
        shipped = {name for name in archive.namelist() if name.startswith("tileprint/")}
    assert shipped == {f"tileprint/{name.removeprefix('tileprint/')}" for name in files_in(SOURCES)}

    env = {"PYTHONPATH": str(folder / "site")}
    where = succeed(
        [sys.executable, "-c", "import tileprint.builtin as b; print(b.templates()['light'])"],
        env=env,
    )
    assert where.decode().startswith(str(folder / "site"))
    assert (
        "341 L-tiles"
        in read.pdf_texts(succeed("make --k 5 --statue 10,3 --format pdf", env=env))[0]
    )
