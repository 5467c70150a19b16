"""Read a site file: its settings, its outline, and its statues and blocks."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal

from tileprint.errors import InputError, quoted, suggestion
from tileprint.model.sites.contour import Contour
from tileprint.model.sites.site import Obstacle, Site
from tileprint.model.tile import PATTERNS
from tileprint.readers.sites.cad import Drawings, drawing_path
from tileprint.readers.sites.checks import (
    check_count,
    check_shapes,
    check_squares,
    label_of,
    warn_of_slips,
)
from tileprint.readers.sites.datum import datum_remarks, on_saved_datum
from tileprint.readers.sites.grid import GRID_KEYS, on_grid, on_saved_grid
from tileprint.readers.sites.shapes import GIVE_A_SHAPE, SHAPE_KEYS, TypedShapes, form_of
from tileprint.readers.sites.site_table import SiteTable
from tileprint.readers.text import parse_toml, read_text
from tileprint.units import NO_BREAK, Length, parse_length, split_sides

_Kind = Literal["statue", "block"]
_KINDS: tuple[_Kind, ...] = ("statue", "block")
_SETTINGS = ("cell", "joint", "gap", "pattern", "unit")
_SETTING_HINTS = dict.fromkeys(_SETTINGS, "It belongs at the top of the file, above [outline].")
_GRID_KEY_HINTS = dict.fromkeys(GRID_KEYS, "It belongs under [grid].")
_TOP_HINTS = dict.fromkeys(SHAPE_KEYS, "It belongs under [outline].") | _GRID_KEY_HINTS
_TABLE_HINTS = {
    **_SETTING_HINTS,
    **_GRID_KEY_HINTS,
    **dict.fromkeys(("length", "depth"), "Use width for left to right, height for top to bottom."),
    **dict.fromkeys(("center", "centre", "at", "position"), "Give the center as x and y."),
    "bow": 'It belongs in the walk, after a length, as in "left 6m bow 600mm".',
    "radius": "Give the diameter, which is twice the radius.",
}
_OUTLINE_HINTS = {
    **_TABLE_HINTS,
    **dict.fromkeys(("x", "y"), "The outline starts at the datum; only statues and blocks move."),
}
_KEY = re.compile(rf"^[\w {NO_BREAK}]++=[ {NO_BREAK}]*", re.MULTILINE)
"""Matches a key and its ``=``, where text copied from a web page may have no-break spaces."""
_MARK_IN_QUOTES = re.compile(
    r"""^[^=]*+=\s*+(["'])(?:(?!\1).)*+(?<=[\d¼-¾⅐-⅞])\1.*\1|[\d¼-¾⅐-⅞]"{2}"""
)
"""Matches a line on which an inch or a foot mark ends the quotes round a length."""


def read_site(
    path: Path,
    *,
    cell: Length | None = None,
    joint: Length | None = None,
    gap: Length | None = None,
    pattern: str | None = None,
    revising: Site | None = None,
) -> Site:
    """Return the site in a file, checked and turned square to its grid.

    `cell`, `joint`, `gap` and `pattern` override the file's keys. `revising` is the site of the
    plan that is being revised, whose datum and turn are kept.
    """
    top = _top(path)
    cell = cell or _cell(top)
    drawings, typed = Drawings(path, cell.imperial), TypedShapes()
    outline = _outline(top, drawings, typed)
    if revising and typed.anchor:
        outline, anchor = on_saved_datum(outline, typed.anchor, revising, str(path))
        typed.anchor = drawings.anchor = anchor
    obstacles: list[Obstacle] = []
    labels, placed, from_datum = [], [], {}
    for kind, label, table in _obstacle_tables(top):
        for obstacle in _obstacles(kind, table, drawings, typed, cell):
            if ("x" in table or "file" not in table) and table.place not in typed.on_map:
                from_datum[len(obstacles)] = label
            obstacles.append(obstacle)
            labels.append(label)
            if "x" in table:
                placed.append((table.place, obstacle))
        check_count(len(obstacles), str(path))
    for number, island in enumerate(drawings.islands(obstacles), 1):
        obstacles.append(island)
        labels.append(f"island {number} of [outline]")
    site = Site(
        outline,
        tuple(obstacles),
        cell,
        joint.mm if joint else _width(top, "joint"),
        gap.mm if gap else _width(top, "gap"),
        pattern or _pattern(top),
        anchor=typed.anchor,
    )
    check_shapes(site, str(path), labels)
    warn_of_slips(site, placed)
    site = replace(site, remarks=(*drawings.remarks(site), *typed.remarks(site)))
    if revising:
        site = on_saved_grid(site, _grid_table(top), revising)
        remarks = datum_remarks(site, revising, outline.bounds[:2], from_datum, str(path))
        site = replace(site, remarks=(*site.remarks, *remarks))
    else:
        site = on_grid(site, _grid_table(top))
    check_squares(site, str(path))
    return site


def site_inputs(path: Path) -> list[Path]:
    """Return the paths of the site file and of the drawings that it names.

    Faults in the file are ignored here, since `read_site` reports them.
    """
    try:
        top = _top(path) if path.is_file() else None  # A pipe can be read only once.
        tables = [_outline_table(top), *(s for *_, s in _obstacle_tables(top))] if top else []
        named = [drawing_path(table, path) for table in tables if "file" in table]
    except (InputError, OSError):
        named = []
    return list(dict.fromkeys([path, *named]))


def _top(path: Path) -> SiteTable:
    if path.suffix.lower() in (".dxf", ".dwg"):
        raise InputError(
            f"{path} is a drawing, not a site file. Write a TOML file with the cell and the "
            f"[outline] that 'tileprint areas {path.stem}.dxf' prints."
        )
    top = _table(_read_toml(path), str(path), None)
    top.allow((*_SETTINGS, "outline", "grid", *_KINDS), _TOP_HINTS)
    unit = top.text("unit").lower()
    if "unit" in top and (any(map(str.isdigit, unit)) or not parse_length(f"1{unit}")):
        raise top.error(f"unit {quoted(unit)} is not known. Use mm, cm, m, in, ft or yd.")
    return SiteTable(top.values, top.place, unit or None)


def _table(keys: Mapping[str, Any], place: str, unit: str | None) -> SiteTable:
    """Return a table with its keys in lower case."""
    table = SiteTable({key.lower(): value for key, value in keys.items()}, place, unit)
    if len(table.values) < len(keys):
        twice = next(key for key in keys if key.lower() != key)
        raise table.error(f"a key is there twice, once in capitals like {twice}. Keep one.")
    return table


def _cell(top: SiteTable) -> Length:
    if "cell" not in top:
        raise top.error(
            'cell is missing. Give the side of one square above [outline], as in cell = "250mm", '
            "or use --cell."
        )
    value = top.values["cell"]
    sides = split_sides(value) if isinstance(value, str) else (value, value)
    first, second = (top.length("cell", side) for side in sides)
    if first.mm != second.mm:
        short, long = sorted((first, second), key=lambda side: side.mm)
        fix = "Give the side of one square: an L-tile is three squares, and a domino is two."
        if long.mm == 2 * short.mm:
            fix = f'A tile of that size is two squares: cell = "{short.text}" with --piece domino.'
        raise top.error(f"cell {quoted(value)} is not square. {fix}")
    return first


def _width(top: SiteTable, key: str) -> Fraction:
    return top.length(key, top.values.get(key, 0)).mm


def _pattern(top: SiteTable) -> str:
    name = top.text("pattern").lower() or PATTERNS[0]
    if name not in PATTERNS:
        raise top.error(f"pattern {quoted(name)} is not known. {suggestion(name, PATTERNS)}")
    return name


def _under(top: SiteTable, key: str, heading: str) -> list[dict[str, Any]]:
    """Return the tables under a heading, whether it is in single or double brackets."""
    value = top.values.get(key, [])
    tables = value if isinstance(value, list) else [value]
    if not all(isinstance(table, dict) for table in tables):
        raise top.error(
            f"{key} {quoted(value)} is not a table. Write {heading} on a line of its own, and its "
            "keys below it."
        )
    return tables


def _outline_table(top: SiteTable) -> SiteTable:
    tables = _under(top, "outline", "[outline]")
    if len(tables) != 1:
        fault = "is there more than once. Keep one." if tables else f"is missing. {GIVE_A_SHAPE}"
        raise top.error(f"[outline] {fault}")
    return _table(tables[0], f"{top.place}: [outline]", top.unit)


def _grid_table(top: SiteTable) -> SiteTable:
    """Return the keys under ``[grid]``, of which there are none if the file has no such table."""
    tables = _under(top, "grid", "[grid]")
    if len(tables) > 1:
        raise top.error("[grid] is there more than once. Keep one.")
    table = _table(tables[0] if tables else {}, f"{top.place}: [grid]", top.unit)
    table.allow(GRID_KEYS, _TOP_HINTS | _SETTING_HINTS)
    return table


def _shape_keys(table: SiteTable) -> tuple[str, ...]:
    """Return the keys that a table may give for its shape. Only a drawing has its own unit."""
    return (*SHAPE_KEYS, "unit") if "file" in table else SHAPE_KEYS


def _outline(top: SiteTable, drawings: Drawings, typed: TypedShapes) -> Contour:
    table = _outline_table(top)
    table.allow(_shape_keys(table), _OUTLINE_HINTS)
    form = form_of(table)
    if form is None:
        raise table.error(f"it has no shape. {GIVE_A_SHAPE}")
    if form != "drawing":
        return typed.outline(table, form)
    outline = drawings.outline(table)
    typed.anchor = drawings.anchor
    return outline


def _obstacle_tables(top: SiteTable) -> Iterator[tuple[_Kind, str, SiteTable]]:
    tables = {kind: _under(top, kind, f"[[{kind}]]") for kind in _KINDS}
    check_count(sum(map(len, tables.values())), top.place)
    for kind in _KINDS:
        for number, keys in enumerate(tables[kind], 1):
            name = _table(keys, f"{top.place}: {label_of(kind, number, '')}", None).text("name")
            label = label_of(kind, number, name)
            yield kind, label, _table(keys, f"{top.place}: {label}", top.unit)


def _obstacles(
    kind: _Kind, table: SiteTable, drawings: Drawings, typed: TypedShapes, cell: Length
) -> list[Obstacle]:
    """Return the table's obstacle, or one for each shape on its layer of a drawing."""
    table.allow(("name", "x", "y", *_shape_keys(table)), _TABLE_HINTS)
    form, name = form_of(table), table.text("name")
    if form is None:
        if kind == "block":
            raise table.error(f"it has no shape. {GIVE_A_SHAPE}")
        side = float(cell.mm)
        return [Obstacle(kind, Contour.rectangle(typed.center(table), side, side), name, True)]
    if "x" in table or "y" in table or form in ("rectangle", "circle"):
        contour = drawings.only(table) if form == "drawing" else typed.shape(table, form)
        (x, y), (was_x, was_y) = typed.center(table), contour.center
        contours = [contour.moved(x - was_x, y - was_y)]
    else:
        contours = drawings.in_place(table) if form == "drawing" else [typed.shape(table, form)]
    return [Obstacle(kind, contour, name) for contour in contours]


def _read_toml(path: Path) -> dict[str, Any]:
    """Return a site file's keys and tables. An error in its syntax comes with the likely fix."""
    text = _KEY.sub(lambda key: key[0].replace(NO_BREAK, " "), read_text(path))
    try:
        return parse_toml(text, path)
    except InputError as error:
        if "valid TOML" not in str(error):
            raise
        raise InputError(f"{error} {_syntax_fix(str(error), text)}") from None


def _syntax_fix(fault: str, text: str) -> str:
    if "Cannot" in fault:  # tomllib's word for a table or a key that comes again.
        return "Give each key once, and start each obstacle with [[statue]] or [[block]]."
    place = re.search(r"\(at line (\d+)", fault)
    if place and _MARK_IN_QUOTES.search(text.split("\n")[int(place[1]) - 1]):
        return (
            "An inch or a foot mark ends the quotes too soon. Write in and ft instead, as in "
            '"12ft 6in".'
        )
    return (
        'Put text and lengths in straight quotes, as in "6.2m" or "18ft 6in", and write '
        "a file's path with /."
    )
