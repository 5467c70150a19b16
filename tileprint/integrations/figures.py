"""What the Sphinx directive and the Markdown block share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tileprint.api.drawing import Drawing
from tileprint.api.make import plan_for
from tileprint.api.steps import steps_for
from tileprint.errors import InputError
from tileprint.options.parse import parse_written
from tileprint.options.rules import combine
from tileprint.options.table import LOOK_OPTIONS, Options

STEP_OPTIONS = ("by", "frame")
_DEFAULTS = {"layout": "figure", "seed": 0}
"""With a fixed seed, a random statue stays where it is from one build to the next."""


@dataclass(frozen=True)
class Figure:
    """A plan or, with `by` or `frame`, steps."""

    options: Options
    by: object
    frame: object

    @classmethod
    def of(cls, written: Mapping[str, object], folder: Path, map_lines: Sequence[str]) -> "Figure":
        """From a document in `folder`."""
        stated = dict(written)
        by, frame = (stated.pop(name, None) for name in STEP_OPTIONS)
        if map_lines:
            if "map" in stated:
                raise InputError("The map is both named and written out. Keep one.")
            stated["map"] = list(map_lines)
        values = parse_written(stated, folder)
        if (by, frame) != (None, None) and (others := sorted(values.keys() - {*LOOK_OPTIONS})):
            raise InputError(f"{others[0]} cannot be used with by or frame. Leave one out.")
        return cls(combine(values, _DEFAULTS), by, frame)

    def drawing(self) -> Drawing:
        if self.by is None and self.frame is None:
            return plan_for(self.options)
        return steps_for(self.options, self.by, self.frame)


def missing_extra(name: str) -> ImportError:
    return ImportError(
        f"This needs the package {name}. Install tileprint with its '{name}' extra, "
        f"or run 'pip install {name}'."
    )
