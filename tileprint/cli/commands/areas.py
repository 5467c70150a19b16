"""The command ``tileprint areas``."""

import json
import shlex
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from tileprint.cli import console, outputs
from tileprint.cli.params import FORMAT, JSON, OUTPUTS, argument, option, shared
from tileprint.errors import InputError, counted
from tileprint.files import path_of
from tileprint.options.parse import parse_options

if TYPE_CHECKING:
    from tileprint.model.sites.linework import Area
    from tileprint.readers.sites.dxf_layers import ChosenLayers

_LOOK = ("paper", "theme", "wording", "font", "dpi")
_LAYERS_NAMED = 60

PARAMS = (
    argument("drawing", "A DXF file."),
    option("layer", "NAME", "Read only this layer, even if hidden. Repeatable.", "Drawing", True),
    option("unit", "UNIT", "mm, cm, m, in, ft or yd, whatever its header says.", "Drawing"),
    *shared(_LOOK),
    JSON,
    OUTPUTS._replace(help="Draw the areas, numbered; the suffix picks the format. Repeatable."),
    FORMAT,
)
EXAMPLES = (
    "tileprint areas garden.dxf -o areas.pdf",
    "tileprint areas garden.dxf --layer OUTLINE --unit mm",
)


def run(
    drawing: str,
    layer: Sequence[str] = (),
    unit: str | None = None,
    as_json: bool = False,
    output: Sequence[str] = (),
    format: str | None = None,
    **options: Any,
) -> None:
    """List the areas that a CAD drawing's lines enclose, with the lines for a site file."""
    # Help loads every command, and should not wait for shapely.
    from tileprint.api.areas import areas_drawing, read_layers, worth_listing
    from tileprint.readers.sites.dxf_layers import layers_text

    targets = outputs.file_targets(output, format, {**options, "drawing": drawing})
    shown = outputs.stdout_format(output, format, None)
    if shown and as_json:
        raise InputError("-o - and --json both need standard output. Name a file with -o.")
    parsed = parse_options(options, _LOOK)
    layers = read_layers(path_of(drawing), layer, unit)
    listed = worth_listing(layers)
    count = counted(len(layers.linework.areas), "enclosed area")
    console.message(f"Read {layers} {layers.unit}: {count}.")
    console.message(layers_text(layers.file, _LAYERS_NAMED))
    if output:
        picture = areas_drawing(layers, listed, parsed, _command(layers, unit))
        printed = outputs.for_stdout(picture, shown)
        outputs.write([(picture, each) for each in targets], printed)
    if as_json:
        console.json_result(list(map(_as_json, layers.listed_areas())))
    else:
        lines = [*_table(layers, listed), *_site_lines(layers, listed[0], unit)] if listed else []
        (console.message if shown else console.result)("\n".join(lines or _why_none(layers)))


def _command(layers: "ChosenLayers", unit: str | None) -> str:
    words = ["tileprint", "areas", layers.file.path.name]
    words += [word for name in layers.names for word in ("--layer", name)]
    return shlex.join([*words, "--unit", layers.unit.symbol] if unit else words)


def _as_json(area: "Area") -> dict[str, object]:
    return {
        "inside": area.inside,
        "area_m2": round(area.square_mm / 1e6, 6),
        "width_mm": round(area.size[0], 1),
        "height_mm": round(area.size[1], 1),
        "islands": area.islands,
    }


def _table(layers: "ChosenLayers", areas: Sequence["Area"]) -> Iterator[str]:
    figures = [("No.", "Area", "Width × height", "Islands")]
    figures += [
        (str(number), layers.area_text(a.square_mm), layers.shape_text(a.polygon), str(a.islands))
        for number, a in enumerate(areas, 1)
    ]
    widths = [max(map(len, column)) for column in zip(*figures, strict=True)]
    picks = ["To pick it", *(f"inside = {area.inside_text}" for area in areas)]
    for row, pick in zip(figures, picks, strict=True):
        yield "  ".join([*map(str.rjust, row, widths), pick])
    if rest := len(layers.linework.areas) - len(areas):
        largest = layers.area_text(layers.linework.areas[len(areas)].area)
        yield f"And {rest:,} more, of {largest} or less. Name fewer layers, or use --json for all."


def _site_lines(layers: "ChosenLayers", area: "Area", unit: str | None) -> Iterator[str]:
    yield "\nTo pave area 1, put these lines in a site file, below its cell:\n\n[outline]"
    yield f"file = {_toml(layers.file.path.as_posix())}"
    if names := ", ".join(map(_toml, layers.names)):
        yield f"layer = [{names}]" if layers.names[1:] else f"layer = {names}"
    if unit:
        yield f'unit = "{layers.unit.symbol}"'
    yield f"inside = {area.inside_text}"


def _toml(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())


def _why_none(layers: "ChosenLayers") -> Iterator[str]:
    yield "No area is enclosed."
    if gaps := layers.linework.gaps:
        yield f"The nearest to closing is {layers.gap_text(gaps[0])}."
    if layers.names:
        yield "If doors or other lines close it, add their --layer too."
