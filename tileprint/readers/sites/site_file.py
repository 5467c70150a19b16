"""Read a site file: its settings, its outline, and its statues and blocks."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal

from tileprint.errors import InputError, quoted, suggestion
from tileprint.model.sites.contour import Contour, Point
from tileprint.model.sites.site import PATTERNS, Obstacle, Site
from tileprint.readers.sites.cad import Drawings, drawing_path
from tileprint.readers.sites.checks import check_count, check_site, label_of
from tileprint.readers.sites.obstacle_slips import warn_of_slips
from tileprint.readers.sites.shapes import GIVE_A_SHAPE, SHAPE_KEYS, form_of, typed_shape
from tileprint.readers.sites.site_table import SiteTable
from tileprint.readers.sites.toml_syntax import read_toml
from tileprint.units import Length, parse_length, split_sides

_Kind = Literal["statue", "block"]
_KINDS: tuple[_Kind, ...] = ("statue", "block")
_SETTINGS = ("cell", "joint", "gap", "pattern", "unit")
_TOP_HINTS = dict.fromkeys(SHAPE_KEYS, "It belongs under [outline].")
_TABLE_HINTS = {
    **dict.fromkeys(_SETTINGS, "It belongs at the top of the file, above [outline]."),
    **dict.fromkeys(("length", "depth"), "Use width for left to right, height for top to bottom."),
    **dict.fromkeys(("center", "centre", "at", "position"), "Give the center as x and y."),
    "radius": "Give the diameter, which is twice the radius.",
}
_OUTLINE_HINTS = {
    **_TABLE_HINTS,
    **dict.fromkeys(("x", "y"), "The outline starts at the datum; only statues and blocks move."),
}


def read_site(
    path: Path,
    *,
    cell: Length | None = None,
    joint: Length | None = None,
    gap: Length | None = None,
    pattern: str | None = None,
) -> Site:
    """The site in a file, checked. The keywords stand in place of the file's keys."""
    top = _top(path)
    cell = cell or _cell(top)
    drawings = Drawings(path)
    outline = _outline(top, drawings)
    obstacles, labels, placed = [], [], []
    for kind, label, table in _obstacle_tables(top):
        for obstacle in _obstacles(kind, table, drawings, cell):
            obstacles.append(obstacle)
            labels.append(label)
            if "x" in table:
                placed.append((table.place, obstacle))
        check_count(len(obstacles), str(path))
    site = Site(
        outline,
        tuple(obstacles),
        cell,
        joint.mm if joint else _width(top, "joint"),
        gap.mm if gap else _width(top, "gap"),
        pattern or _pattern(top),
        anchor=drawings.anchor,
    )
    check_site(site, str(path), labels)
    warn_of_slips(site, placed)
    return replace(site, remarks=drawings.remarks(site))


def site_inputs(path: Path) -> list[Path]:
    """The site file and the drawings that it names. Its faults are left for `read_site`."""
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
            f"{path} is a drawing, not a site file. Write a TOML file with the cell and, under "
            f"[outline], file = \"{path.stem}.dxf\". See 'tileprint template patio'."
        )
    top = _table(read_toml(path), str(path), None)
    top.allow((*_SETTINGS, "outline", *_KINDS), _TOP_HINTS)
    unit = top.text("unit").lower()
    if "unit" in top and (any(map(str.isdigit, unit)) or not parse_length(f"1{unit}")):
        raise top.error(f"unit {quoted(unit)} is not known. Use mm, cm, m, in, ft or yd.")
    return SiteTable(top.values, top.place, unit or None)


def _table(keys: Mapping[str, Any], place: str, unit: str | None) -> SiteTable:
    """A table, with its keys in lower case."""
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
    """The tables under a heading. Single or double brackets can only mean the same."""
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


def _outline(top: SiteTable, drawings: Drawings) -> Contour:
    table = _outline_table(top)
    table.allow(SHAPE_KEYS, _OUTLINE_HINTS)
    form = form_of(table)
    if form is None:
        raise table.error(f"it has no shape. {GIVE_A_SHAPE}")
    return drawings.outline(table) if form == "drawing" else typed_shape(table, form)


def _obstacle_tables(top: SiteTable) -> Iterator[tuple[_Kind, str, SiteTable]]:
    tables = {kind: _under(top, kind, f"[[{kind}]]") for kind in _KINDS}
    check_count(sum(map(len, tables.values())), top.place)
    for kind in _KINDS:
        for number, keys in enumerate(tables[kind], 1):
            name = _table(keys, f"{top.place}: {label_of(kind, number, '')}", None).text("name")
            label = label_of(kind, number, name)
            yield kind, label, _table(keys, f"{top.place}: {label}", top.unit)


def _obstacles(kind: _Kind, table: SiteTable, drawings: Drawings, cell: Length) -> list[Obstacle]:
    """One, or one for each shape on a drawing's layer."""
    table.allow(("name", "x", "y", *SHAPE_KEYS), _TABLE_HINTS)
    form, name = form_of(table), table.text("name")
    if form is None:
        if kind == "block":
            raise table.error(f"it has no shape. {GIVE_A_SHAPE}")
        side = float(cell.mm)
        return [Obstacle(kind, Contour.rectangle(_center(table), side, side), name, True)]
    if "x" in table or "y" in table or form in ("rectangle", "circle"):
        contour = drawings.only(table) if form == "drawing" else typed_shape(table, form)
        (x, y), (was_x, was_y) = _center(table), contour.center
        contours = [contour.moved(x - was_x, y - was_y)]
    else:
        contours = drawings.in_place(table) if form == "drawing" else [typed_shape(table, form)]
    return [Obstacle(kind, contour, name) for contour in contours]


def _center(table: SiteTable) -> Point:
    for key in "xy":
        if key not in table:
            raise table.error(f"{key} is missing. Give x and y, from the datum to its center.")
    x, y = (float(table.coordinate(key, table.values[key])) for key in "xy")
    return x, y
