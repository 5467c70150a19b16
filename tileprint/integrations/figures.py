"""What the Sphinx directive and the Markdown block share."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tileprint.api.drawing import Drawing
from tileprint.api.make import plan_for
from tileprint.api.steps import steps_for
from tileprint.errors import InputError, quoted
from tileprint.options.parse import canonical, parse_written
from tileprint.options.rules import combine
from tileprint.options.table import LOOK_OPTIONS, Options

STEP_OPTIONS = ("by", "frame")
_BUILT_IN = {"layout": "figure", "seed": 0}
"""With a fixed seed, a random statue stays where it is from one build to the next."""


@dataclass(frozen=True)
class Defaults:
    """What every figure of a project has, unless it says otherwise."""

    values: Mapping[str, Any]
    """Of the options of `make`, parsed."""
    placing: Mapping[str, str]
    """Of the options that place a figure on its page, such as ``class``, as they were written."""

    @classmethod
    def of(cls, setting: object, folder: Path, placing: Collection[str]) -> "Defaults":
        """From a project's configuration, whose files are relative to `folder`."""
        if not isinstance(setting, Mapping):
            raise InputError(f"{quoted(setting)} is not a mapping of options to their values.")
        written = {
            canonical(str(name)): os.fspath(value) if isinstance(value, os.PathLike) else value
            for name, value in setting.items()
        }
        placed = {name: _words(written.pop(name)) for name in placing if name in written}
        return cls(parse_written(written, folder), {k: v for k, v in placed.items() if v})


@dataclass(frozen=True)
class Figure:
    """A plan or, with `by` or `frame`, steps."""

    options: Options
    by: object
    frame: object

    @classmethod
    def of(
        cls,
        written: Mapping[str, object],
        folder: Path,
        map_lines: Sequence[str],
        defaults: Defaults,
    ) -> "Figure":
        """From a document in `folder`."""
        stated, usual = dict(written), {**_BUILT_IN, **defaults.values}
        by, frame = (stated.pop(name, None) for name in STEP_OPTIONS)
        if map_lines:
            if "map" in stated:
                raise InputError("The map is both named and written out. Keep one.")
            stated["map"] = list(map_lines)
        values = parse_written(stated, folder)
        if (by, frame) != (None, None):
            if others := sorted(values.keys() - {*LOOK_OPTIONS}):
                raise InputError(f"{others[0]} cannot be used with by or frame. Leave one out.")
            usual = {name: value for name, value in usual.items() if name in LOOK_OPTIONS}
        return cls(combine(values, usual), by, frame)

    def drawing(self) -> Drawing:
        if self.by is None and self.frame is None:
            return plan_for(self.options)
        return steps_for(self.options, self.by, self.frame)


def _words(value: object) -> str:
    return " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value or "")


def missing_extra(name: str) -> ImportError:
    return ImportError(
        f"This needs the package {name}. Install tileprint with its '{name}' extra, "
        f"or run 'pip install {name}'."
    )
