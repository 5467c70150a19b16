"""Parse a map or a plan, which in Python may be given in place of the file that would hold it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from tileprint.options import values


@dataclass(frozen=True)
class Contents:
    value: Any

    name = "-"
    """The name in the command that remakes the drawing, where ``-`` means standard input."""


def map_source(value: object) -> Path | Contents:
    """Return the path of a map's file, or the map itself if it was given as text or lines."""
    if isinstance(value, list | tuple):
        if not all(isinstance(line, str) for line in value):
            raise values.BadValueError("is not a map. Give a string for each row, as in '..S.'.")
        return Contents("\n".join(line.rstrip("\r\n") for line in value))
    return Contents(value) if isinstance(value, str) and "\n" in value else values.path(value)


def plan_source(value: object) -> Path | Contents:
    """Return the path of a plan's file, or the plan itself: loaded JSON, or rows of labels."""
    if isinstance(value, str | bytes | PathLike) or not isinstance(value, Iterable):
        return values.path(value)
    return Contents(value if isinstance(value, Mapping) else list(value))
