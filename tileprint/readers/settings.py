"""Read themes and wording: TOML files that set only what they change."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from tileprint import builtin
from tileprint.drawing.color import readable
from tileprint.drawing.theme import Theme
from tileprint.errors import InputError, listed, quoted, suggestion
from tileprint.limits import MAX_TEXT
from tileprint.readers.text import read_toml

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")


def read_theme(source: str | Path) -> Theme:
    """A built-in theme by its name, or a user's by its path."""
    if isinstance(source, str):
        colors = _theme_colors(source)
    else:
        tables = read_toml(source)
        base = str(tables.pop("base", "light")).lower()
        if base not in builtin.theme_names():
            known = listed(builtin.theme_names())
            raise InputError(f"{source}: the base {quoted(base)} is not a theme. Use {known}.")
        colors = _theme_colors(base)
        for key, value in _changes(tables, colors, source):
            colors[key] = _changed_colors(key, value, colors[key], f"{source}: {key}")
    fields = {re.sub(r"^(page|tiles)\.", "", key).replace(".", "_"): colors[key] for key in colors}
    for name in ("ink", "muted", "accent"):
        fields[name] = readable(fields[name], fields["background"])
    return Theme(**fields)


def read_wording(path: Path | None) -> dict[str, list[str]]:
    """Each phrase by its dotted key, as ``[for one, for any other count]``."""
    phrases = {key: _forms(value) for key, value in _dotted(builtin.load("wording"))}
    for key, value in _changes(read_toml(path), phrases, path) if path else ():
        forms = _forms(value)
        if len(forms) != 2 or not all(isinstance(form, str) for form in forms):
            raise InputError(f'{path}: {key} is {quoted(value)}. Write a phrase in "quotes".')
        if max(map(len, forms)) > MAX_TEXT:
            raise InputError(f"{path}: {key} is past the limit of {MAX_TEXT:,} characters.")
        known = dict.fromkeys(PLACEHOLDER.findall(" ".join(phrases[key])))
        for name in PLACEHOLDER.findall(" ".join(forms)):
            if name not in known:
                fix = f"Use {listed(f'{{{n}}}' for n in known)}." if known else "Remove it."
                raise InputError(f"{path}: {key} cannot fill in {quoted(f'{{{name}}}')}. {fix}")
        phrases[key] = forms
    return phrases


def _forms(value: Any) -> list[str]:
    return value if isinstance(value, list) else [value, value]


def _dotted(tables: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, table in tables.items():
        if isinstance(table, dict):
            yield from ((f"{name}.{key}", value) for key, value in table.items())
        else:
            yield name, table


def _changes(
    tables: Mapping[str, Any], known: Mapping[str, Any], path: Path
) -> Iterator[tuple[str, Any]]:
    for key, value in _dotted(tables):
        if key not in known:
            raise InputError(f"{path}: {quoted(key)} is not a known key. {_fix_for(key, known)}")
        yield key, value


def _fix_for(key: str, known: Mapping[str, Any]) -> str:
    table, _, name = key.rpartition(".")
    tables = dict.fromkeys(each.partition(".")[0] for each in known)
    if table in tables:
        return suggestion(
            name, (each.partition(".")[2] for each in known if each.startswith(f"{table}."))
        )
    if homes := [each.partition(".")[0] for each in known if each.endswith(f".{name}")]:
        return f"It belongs under {listed(f'[{home}]' for home in homes)}."
    return f"Keys go under {listed(f'[{each}]' for each in tables)}."


def _theme_colors(name: str) -> dict[str, Any]:
    pairs = ((key, value) for key, value in _dotted(builtin.load(name)) if key != "base")
    return {key: tuple(value) if isinstance(value, list) else value for key, value in pairs}


def _changed_colors(key: str, value: Any, old: Any, place: str) -> str | tuple[str, ...]:
    if isinstance(old, str):
        return _color(value, place)
    if not isinstance(value, list) or not value:
        raise InputError(f'{place} is {quoted(value)}. Write a list, as in ["#ffd", "#dff"].')
    colors = tuple(_color(item, place) for item in value)
    return colors + old[len(colors) :] if key == "tiles.palette" else colors


def _color(value: Any, place: str) -> str:
    from PIL import ImageColor

    text = value.strip().lower() if isinstance(value, str) else ""
    if not (re.fullmatch(r"#([0-9a-f]{3}){1,2}", text) or text in ImageColor.colormap):
        raise InputError(
            f'{place}: {quoted(value)} is not a color. Write "#rrggbb", or a name such as "navy".'
        )
    return "#" + bytes(ImageColor.getrgb(text)).hex()
