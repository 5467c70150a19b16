"""Read a theme: the colors of a drawing."""

import re
from pathlib import Path
from typing import Any

from tileprint import builtin
from tileprint.drawing.color import parse_color, readable
from tileprint.drawing.theme import Theme
from tileprint.errors import InputError, listed, quoted
from tileprint.readers.settings import changes, dotted
from tileprint.readers.text import read_toml


def read_theme(source: str | Path) -> Theme:
    """Return a built-in theme by its name, or a user's theme by its path."""
    if isinstance(source, str):
        colors = _theme_colors(source)
    else:
        tables = read_toml(source)
        base = str(tables.pop("base", "light")).lower()
        if base not in builtin.theme_names():
            known = listed(builtin.theme_names())
            raise InputError(f"{source}: the base {quoted(base)} is not a theme. Use {known}.")
        colors = _theme_colors(base)
        for key, value in changes(tables, colors, source):
            colors[key] = _changed_colors(key, value, colors[key], f"{source}: {key}")
    fields = {re.sub(r"^(page|tiles)\.", "", key).replace(".", "_"): colors[key] for key in colors}
    for name in ("ink", "muted", "accent"):
        fields[name] = readable(fields[name], fields["background"])
    return Theme(**fields)


def _theme_colors(name: str) -> dict[str, Any]:
    pairs = ((key, value) for key, value in dotted(builtin.load(name)) if key != "base")
    return {key: tuple(value) if isinstance(value, list) else value for key, value in pairs}


def _changed_colors(key: str, value: Any, old: Any, place: str) -> str | tuple[str, ...]:
    if isinstance(old, str):
        return _color(value, place)
    if not isinstance(value, list) or not value:
        raise InputError(f'{place} is {quoted(value)}. Write a list, as in ["#ffd", "#dff"].')
    colors = tuple(_color(item, place) for item in value)
    return colors + old[len(colors) :] if key == "tiles.palette" else colors


def _color(value: Any, place: str) -> str:
    if (color := parse_color(value)) is None:
        raise InputError(
            f'{place}: {quoted(value)} is not a color. Write "#rrggbb", or a name such as "navy".'
        )
    return color
