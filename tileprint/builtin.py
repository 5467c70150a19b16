"""The templates that ship with tileprint: themes, papers, wording and samples."""

import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

FOLDER = Path(str(files("tileprint.templates")))
_KINDS = {"themes": "theme", "maps": "map", "sites": "site"}
_SAMPLES = ("jobs.csv", "papers.toml", "roster.csv", "wording.toml", *(f"{k}/*.*" for k in _KINDS))


@cache
def templates() -> dict[str, Path]:
    """The file of each sample that users may copy, by name. The rest is for tileprint alone."""
    paths = [path for pattern in _SAMPLES for path in FOLDER.glob(pattern)]
    return {path.stem: path for path in sorted(paths, key=lambda path: (kind_of(path), path.stem))}


def kind_of(template: Path) -> str:
    """What a template is for: ``theme``, ``map``, ``wording`` and so on."""
    return _KINDS.get(template.parent.name, template.stem)


def theme_names() -> list[str]:
    return [name for name, path in templates().items() if kind_of(path) == "theme"]


@cache
def load(name: str) -> dict[str, Any]:
    """A TOML template's tables. They are shared, so do not change them."""
    return tomllib.loads(templates().get(name, FOLDER / f"{name}.toml").read_text("utf-8"))
