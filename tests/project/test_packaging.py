import shutil
import sys
from zipfile import ZipFile

from support import readback as read
from support.processes import ROOT, needs_pip, succeed

SOURCES = ("tileprint", "templates")


@needs_pip
def test_a_wheel_built_from_the_sdist_is_whole_and_runs_outside_the_checkout(folder):
    for name in SOURCES:
        shutil.copytree(ROOT / name, f"source/{name}", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, "source")
    files = [
        path.relative_to(folder / "source")
        for name in SOURCES
        for path in (folder / "source" / name).rglob("*.*")
    ]
    succeed(
        [sys.executable, "-c", "from setuptools import build_meta; build_meta.build_sdist('..')"],
        cwd="source",
    )
    succeed(
        [
            sys.executable,
            "-m",
            "pip",
            "wheel",
            "--no-build-isolation",
            "--no-deps",
            "--no-index",
            *folder.glob("*.tar.gz"),
        ]
    )
    (wheel,) = folder.glob("*.whl")
    with ZipFile(wheel) as archive:
        archive.extractall("site")
        shipped = {name for name in archive.namelist() if name.startswith("tileprint/")}
    assert shipped == {f"tileprint/{path.as_posix().removeprefix('tileprint/')}" for path in files}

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
