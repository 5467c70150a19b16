"""The templates that ship with tileprint: themes, papers, wording and samples."""

import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

FOLDER = Path(str(files("tileprint.templates")))
ENGLISH = "en"
"""The language of the template ``wording``. The other languages are in ``wordings/``."""
_KINDS = {"themes": "theme", "maps": "map", "sites": "site", "wordings": "wording"}
_SAMPLES = (
    "headings.toml",
    "jobs.csv",
    "papers.toml",
    "roster.csv",
    "wording.toml",
    *(f"{folder}/*.*" for folder in _KINDS),
)


@cache
def templates() -> dict[str, Path]:
    """Return the file of each template that users may copy, by the template's name."""
    paths = [path for pattern in _SAMPLES for path in FOLDER.glob(pattern)]
    return {path.stem: path for path in sorted(paths, key=lambda path: (kind_of(path), path.stem))}


def kind_of(template: Path) -> str:
    """Return what a template is for: ``theme``, ``map``, ``wording`` and so on."""
    return _KINDS.get(template.parent.name, template.stem)


def theme_names() -> list[str]:
    return [name for name, path in templates().items() if kind_of(path) == "theme"]


def languages() -> list[str]:
    """Return the codes of the built-in wordings, English first."""
    translations = (name for name, path in templates().items() if path.parent.name == "wordings")
    return [ENGLISH, *translations]


@cache
def load(name: str) -> dict[str, Any]:
    """Return a TOML template's tables. All callers share them, so do not change them."""
    return tomllib.loads(templates().get(name, FOLDER / f"{name}.toml").read_text("utf-8"))
