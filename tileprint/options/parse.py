"""From names and raw values, wherever they were written, to checked `Options`."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from tileprint.errors import InputError, listed, quoted, suggestion
from tileprint.options import values
from tileprint.options.table import POSITIVE_FLAGS, SPECS, YARD_SOURCES, Options, dashed
from tileprint.units import Length

T = TypeVar("T")

_RIVALS = (YARD_SOURCES, ("dpi", "width"))
"""In each group, one option rules out the others."""
_BETWEEN_VALUES = {"note": re.compile(r"(?<!\\);"), "field": re.compile(r"(?<!\\);(?=[^;]*=|\s*$)")}
"""In free text, a backslash keeps a semicolon, and so does a field that has no next name."""
NEEDS_CELL = "needs the size of a square. Add --cell, as in 250mm."
NEEDS_SITE = "needs a yard that is paved to its edges. Use --site, or --size with --cuts."
_NEEDS = {
    **dict.fromkeys(("joint", "scale"), (("cell", "site", "plan"), NEEDS_CELL)),
    **dict.fromkeys(("gap", "pattern"), (("site", "cuts"), NEEDS_SITE)),
    "keep": (("plan",), "needs the plan whose tiles stay. Add --plan FILE."),
}
"""For an option: those of which it needs one, and the message if all are missing."""
_SETTLED = {
    "plan": (
        ("statue", "block", "piece", "fillers", "effort", "cuts", "gap", "pattern"),
        "cannot change a saved --plan. Leave it out, revise with --keep, or make a new plan.",
    ),
    "site": (
        ("statue", "block"),
        "counts squares, and a --site has none until it is paved. "
        "Put a [[statue]] or a [[block]] in the file, with its x and y.",
    ),
}
"""For a file: the options that it leaves no room for, and the message if one is given."""
_SETTLED_BY_KEEP = {
    "keep": (
        ("order", "start", "cuts", "pattern"),
        "cannot be used with --keep, which leaves tiles and their numbers as they are. "
        "Leave it out.",
    ),
    "site": _SETTLED["site"],
}


def parse_options(raw: Mapping[str, object], allowed: Collection[str] = SPECS) -> Options:
    """Options from keywords or a command line."""
    options = combine(parse_values(raw, allowed))
    if options.cell and "scale" not in allowed and not isinstance(options.size, values.Extent):
        raise InputError("Here --cell only serves to count a --size in lengths. Leave it out.")
    return options


def parse_written(
    raw: Mapping[str, object], folder: Path, allowed: Collection[str] = SPECS
) -> dict[str, Any]:
    """Values from a table row or a directive in `folder`.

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
    parsed = parse_values(prepared, allowed)
    if "font" in parsed:
        parsed["font"] = tuple(folder / path for path in parsed["font"])
    return {name: folder / v if isinstance(v, Path) else v for name, v in parsed.items()}


def parse_values(raw: Mapping[str, object], allowed: Collection[str] = SPECS) -> dict[str, Any]:
    """Each given option's parsed value. None stands for an option that is not given."""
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
    return parsed


def parse_one(name: str, parse: Callable[[object], T], value: object) -> T:
    """One value, with any fault reported under the option's name."""
    try:
        return parse(value)
    except values.BadValueError as error:
        raise InputError(f"{dashed(name)} {quoted(value)} {error}") from None


def laid_over(given: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    """Parsed values, with the `defaults` that they do not overrule."""
    groups, settled = _rules({**defaults, **given})
    overruled = {name for group in groups if given.keys() & set(group) for name in group}
    overruled.update(name for file in settled if file in given for name in settled[file][0])
    return {name: value for name, value in defaults.items() if name not in overruled} | dict(given)


def combine(given: Mapping[str, Any], defaults: Mapping[str, Any] | None = None) -> Options:
    """Options from parsed values, laid over `defaults`, once they are seen to agree."""
    merged = laid_over(given, defaults or {})
    if isinstance(merged.get("width"), Length):
        merged = _with_real_width(merged)
    groups, settled = _rules(merged)
    for group in groups[:1] if isinstance(merged.get("width"), Length) else groups:
        if len(rivals := [dashed(name) for name in group if name in merged]) > 1:
            raise InputError(f"{listed(rivals, 'and')} cannot be used together. Choose one.")
    for file, (names, fault) in settled.items():
        if file in merged and (name := next(filter(merged.get, names), None)):
            raise InputError(f"{dashed(name)} {fault}")
    for name, (needed, fault) in _NEEDS.items():
        if merged.get(name) and not any(map(merged.get, needed)):
            raise InputError(f"{dashed(name)} {fault}")
    options = Options(**merged)
    if options.cell and options.joint and options.joint.mm >= options.cell.mm:
        raise InputError(
            f"--joint {options.joint.text} leaves no tile in a --cell of {options.cell.text}. "
            "The cell includes the joint, so the joint must be narrower."
        )
    return options


def _rules(
    options: Mapping[str, Any],
) -> tuple[Sequence[Sequence[str]], Mapping[str, tuple[Sequence[str], str]]]:
    """The rivals, and what is settled. A revision may change its plan's yard, or name a site."""
    if "keep" not in options or "plan" not in options:
        return _RIVALS, _SETTLED
    return [[name for name in group if name != "site"] for group in _RIVALS], _SETTLED_BY_KEEP


def _with_real_width(options: dict[str, Any]) -> dict[str, Any]:
    """A width in a length makes a figure, and leaves the resolution free."""
    for name in ("scale", "paper"):
        if name in options:
            raise InputError(
                f"--width as a length and {dashed(name)} both set the size. Choose one."
            )
    if options.get("layout") == "sheet":
        raise InputError("--width as a length is for --layout figure. For a sheet, use --paper.")
    return options | {"layout": "figure"}


def canonical(name: str) -> str:
    """An option's name from any spelling: ``Color-By`` gives ``color_by``."""
    return name.strip().lower().lstrip("-").replace("-", "_").replace("colour", "color")


def _items(name: str, value: object) -> Iterable[object]:
    """The separate values of a repeatable option."""
    if isinstance(value, Mapping):
        return value.items()
    is_list = isinstance(value, list | tuple) and not any(isinstance(v, int) for v in value)
    items = value if isinstance(value, list | tuple) and is_list else [value]
    if name in _BETWEEN_VALUES:
        return items
    return [part for item in items for part in _split_at_semicolons(item)]


def _split_at_semicolons(item: object) -> list[object]:
    """``0,0; 7,7`` is two squares, but ``10;3`` is one mistake, and is reported whole."""
    parts = [part.strip() for part in item.split(";")] if isinstance(item, str) else []
    if len(parts) < 2 or any(part.isdigit() for part in parts) or not any(parts):
        return [item]
    return [part for part in parts if part]
