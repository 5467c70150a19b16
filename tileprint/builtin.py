"""The templates that ship with tileprint: themes, papers, wording and samples."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent
# An install has the folder inside the package, and a checkout has it beside.
_FOLDER = (_PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent) / "templates"
_KINDS = {"themes": "theme", "maps": "map"}


@cache
def templates() -> dict[str, Path]:
    """Each template's file, by name."""
    files = [path for path in _FOLDER.rglob("*.*") if path.suffix in (".toml", ".txt", ".csv")]
    return {path.stem: path for path in sorted(files, key=lambda path: (kind_of(path), path.stem))}


def kind_of(template: Path) -> str:
    """What a template is for: ``theme``, ``map``, ``wording`` and so on."""
    return _KINDS.get(template.parent.name, template.stem)


def theme_names() -> list[str]:
    return [name for name, path in templates().items() if kind_of(path) == "theme"]


@cache
def load(name: str) -> dict[str, Any]:
    """A TOML template's tables. They are shared, so do not change them."""
    return tomllib.loads(templates()[name].read_text(encoding="utf-8"))
