"""What the Sphinx directive and the Markdown block share."""

from collections.abc import Mapping
from pathlib import Path

from tileprint.options.parse import combine, parse_written
from tileprint.options.table import Options

_DEFAULTS = {"layout": "figure", "seed": 0}
"""With a fixed seed, a random statue stays where it is from one build to the next."""


def figure_options(written: Mapping[str, object], folder: Path) -> Options:
    """The options of a figure in a document in `folder`."""
    return combine(parse_written(written, folder), _DEFAULTS)


def missing_extra(name: str) -> ImportError:
    return ImportError(
        f"This needs the package {name}. Install tileprint with its '{name}' extra, "
        f"or run 'pip install {name}'."
    )
