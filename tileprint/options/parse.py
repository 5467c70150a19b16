"""From names and raw values, wherever they were written, to checked `Options`."""

import os
import re
import warnings
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from tileprint.errors import InputError, TileprintWarning, quoted, suggestion
from tileprint.model.products import RULES_NEEDING_PRODUCTS
from tileprint.options import values
from tileprint.options.rules import combine
from tileprint.options.table import POSITIVE_FLAGS, SPECS, Options, dashed
from tileprint.units import Length, overrun

T = TypeVar("T")

_BETWEEN_VALUES = {"note": re.compile(r"(?<!\\);"), "field": re.compile(r"(?<!\\);(?=[^;]*=|\s*$)")}
"""Matches the semicolons that separate several notes, or several fields.

A semicolon is part of the text if a backslash precedes it or, in a field, if no ``NAME=`` follows.
"""


def parse_options(raw: Mapping[str, object], allowed: Collection[str] = SPECS) -> Options:
    """Return the checked options for the keywords or the command line's values in `raw`."""
    options = combine(parse_values(raw, allowed))
    if options.cell and "scale" not in allowed and not isinstance(options.size, values.Extent):
        raise InputError("Here --cell only serves to count a --size in lengths. Leave it out.")
    if "product" not in allowed:
        refuse_coloring_of_products(options.color_by)
    return options


def refuse_coloring_of_products(color_by: str | None) -> None:
    """Refuse a ``--color-by`` that needs products, for a drawing that can have none."""
    if color_by in RULES_NEEDING_PRODUCTS:
        raise InputError(
            f"--color-by {color_by} is for the products of 'tileprint make'. Use another coloring."
        )


def parse_written(raw: Mapping[str, object], folder: Path) -> dict[str, Any]:
    """Return the parsed values of a table's row or a directive, whose file is in `folder`.

    Paths are relative to that folder, and semicolons join the values of a repeated option.
    """
    prepared = {}
    for name, value in raw.items():
        name = canonical(name)
        if isinstance(value, str) and name in _BETWEEN_VALUES:
            parts = _BETWEEN_VALUES[name].split(value)
            value = [part.strip().replace("\\;", ";") for part in parts if part.strip()]
        elif isinstance(value, str) and name == "theme" and (folder / value).suffix:
            value = Path(value)
        prepared[name] = value
    parsed = parse_values(prepared, folder=folder)
    if "font" in parsed:
        parsed["font"] = tuple(folder / path for path in parsed["font"])
    return {name: folder / v if isinstance(v, Path) else v for name, v in parsed.items()}


def parse_values(
    raw: Mapping[str, object], allowed: Collection[str] = SPECS, folder: Path = Path()
) -> dict[str, Any]:
    """Return each given option's parsed value. None stands for an option that is not given.

    A file in `folder` that has the name of a built-in wording wins over that wording.
    """
    parsed: dict[str, Any] = {}
    for written, value in raw.items():
        name = POSITIVE_FLAGS.get(written, written)
        if name not in SPECS:
            raise InputError(f"{quoted(name)} is not an option. {suggestion(name, allowed)}")
        if value is None:
            continue
        if name not in allowed:
            raise InputError(f"{dashed(name)} does not apply to this command. Leave it out.")
        spec = SPECS[name]
        if spec.repeats:
            parsed[name] = tuple(parse_one(name, spec.parse, item) for item in _items(name, value))
        else:
            result = parse_one(written, spec.parse, value)
            parsed[name] = result if name == written else not result
    if isinstance(code := parsed.get("wording"), str):
        parsed["wording"] = Path(code) if os.path.isfile(folder / code) else code.lower()
    return parsed


def parse_one(name: str, parse: Callable[[object], T], value: object) -> T:
    """Return one parsed value. An error or a warning about it names the option."""
    try:
        result = parse(value)
    except values.BadValueError as error:
        raise InputError(f"{dashed(name)} {quoted(value)} {error}") from None
    for part in (result.height, result.width) if isinstance(result, values.Extent) else (result,):
        if isinstance(part, Length) and (fault := overrun(part)):
            message = f"{dashed(name)}: {part.text} {fault}. Check it."
            warnings.warn(message, TileprintWarning, stacklevel=2)
    return result


def canonical(name: str) -> str:
    """Return an option's name from any spelling: ``Color-By`` gives ``color_by``."""
    return name.strip().lower().lstrip("-").replace("-", "_").replace("colour", "color")


def _items(name: str, value: object) -> Iterable[object]:
    """Return the separate values of a repeatable option."""
    if isinstance(value, Mapping):
        return value.items()
    is_list = isinstance(value, list | tuple) and not any(isinstance(v, int) for v in value)
    items = value if isinstance(value, list | tuple) and is_list else [value]
    if name in _BETWEEN_VALUES:
        return items
    return [part for item in items for part in _split_at_semicolons(item)]


def _split_at_semicolons(item: object) -> list[object]:
    """Split a value at semicolons: ``0,0; 7,7`` is two squares.

    ``10;3`` is one mistyped square, so it stays whole for the error to quote.
    """
    parts = [part.strip() for part in item.split(";")] if isinstance(item, str) else []
    if len(parts) < 2 or any(part.isdigit() for part in parts) or not any(parts):
        return [item]
    return [part for part in parts if part]
