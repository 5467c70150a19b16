"""Every option of a drawing: its name, type, help and parser, in one place."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from fractions import Fraction
from pathlib import Path
from typing import Any

from tileprint.drawing.paper import Paper
from tileprint.limits import MAX_K, MAX_START
from tileprint.model.labels import LABEL_STYLES
from tileprint.model.site import PATTERNS
from tileprint.model.tile import Piece
from tileprint.model.yard import Box, Square
from tileprint.options import values
from tileprint.options.selections import TileNumbers, square_or_box, tile_numbers
from tileprint.options.sources import Contents, map_source, plan_source
from tileprint.units import Length

YARD, SITE, LOOK, FIGURE, SIZES = "Yard", "Site", "Look", "What to show", "Real sizes"
REVISING = "Finishing and revising"


@dataclass(frozen=True)
class Spec:
    """How one option is written and read."""

    group: str
    metavar: str
    parse: Callable[[object], Any]
    help: str
    repeats: bool = False

    @property
    def is_flag(self) -> bool:
        return self.parse is values.flag


def _one(group: str, metavar: str, parse: Callable[[object], Any], help: str) -> Any:
    return field(default=None, metadata={"spec": Spec(group, metavar, parse, help)})


def _many(group: str, metavar: str, parse: Callable[[object], Any], help: str) -> Any:
    return field(default=(), metadata={"spec": Spec(group, metavar, parse, help, repeats=True)})


def _flag(group: str, help: str) -> Any:
    return field(default=False, metadata={"spec": Spec(group, "", values.flag, help)})


def _choice(group: str, names: tuple[str, ...], help: str) -> Any:
    return _one(group, "NAME", values.choice(*names), f"{help}: {', '.join(names)}.")


@dataclass(frozen=True, eq=False, repr=False)
class Options:
    """Parsed options. One that was not given is None, empty or false: its user has the default."""

    k: int | None = _one(
        YARD,
        "K",
        values.whole(0, MAX_K, f"Use 10 or less for a whole yard, or up to {MAX_K} with --window."),
        "A square yard of side 2^K.",
    )
    size: tuple[int, int] | values.Extent | None = _one(
        YARD, "ROWSxCOLS", values.size, "A rectangle: 12x20, or with --cell 4.5mx6.1m."
    )
    map: Path | Contents | None = _one(
        YARD, "FILE", map_source, "Any shape, as text: . to tile, # not tiled, S a statue."
    )
    plan: Path | Contents | None = _one(
        YARD, "FILE", plan_source, "A saved JSON plan or a typed grid, drawn as it stands."
    )
    statue: tuple[Square | str, ...] = _many(
        YARD, "R,C", values.statue, "Row and column from 0, or center, or random. Repeatable."
    )
    seed: int | None = _one(YARD, "N", values.whole(0, 2**64), "Fixes every random choice.")
    block: tuple[Box, ...] = _many(
        YARD, "R,C,ROWSxCOLS", values.box, "A bed, pond or step that is not tiled. Repeatable."
    )
    piece: str | None = _choice(YARD, tuple(Piece), "The tile")
    fillers: bool = _flag(YARD, "Allow 1x1 squares, as few as possible, where tiles alone fail.")
    effort: Fraction | None = _one(
        YARD, "N", values.number("0.001", 10**6), "Multiplies the exact search's budget of work."
    )
    encoding: str | None = _one(
        YARD,
        "NAME",
        values.encoding,
        "Of a roster, table, map or grid that is not Unicode: cp1251.",
    )

    keep: TileNumbers | None = _one(
        REVISING, "NUMBERS", tile_numbers, "These tiles of a --plan stay: 1-133, all or none."
    )

    site: Path | None = _one(
        SITE, "FILE.toml", values.path, "A yard in real lengths, paved to its edges with cut tiles."
    )
    cuts: bool = _flag(SITE, "Pave a --size in lengths to its edges, with cut tiles.")
    gap: Length | None = _one(SITE, "LENGTH", values.length, "Left open along every edge: 10mm.")
    pattern: str | None = _choice(
        SITE,
        PATTERNS,
        "How the whole tiles lie (with dominoes: basket weave, running bond, herringbone)",
    )

    layout: str | None = _choice(LOOK, ("sheet", "figure"), "A framed page or a cropped picture")
    theme: str | Path | None = _one(
        LOOK, "NAME|FILE", values.theme, "light, blueprint, dark, mono, auto, or a TOML file."
    )
    color_by: str | None = _choice(
        LOOK, ("orientation", "contrast", "level", "number", "cut", "none"), "What colors show"
    )
    labels: str | None = _choice(LOOK, LABEL_STYLES, "What is written on tiles")
    order: str | None = _choice(LOOK, ("recursive", "center-first", "rows"), "How numbers run")
    start: int | None = _one(LOOK, "N", values.whole(0, MAX_START), "The first tile's number (1).")
    paper: Paper | None = _one(
        LOOK, "NAME|WxH", values.paper, "a4, a5 to a0, letter, legal, tabloid, or 300x400mm."
    )
    landscape: bool = _flag(LOOK, "Turn the paper.")
    dpi: Fraction | None = _one(LOOK, "N", values.number("10", 4800), "Pixels an inch (150).")
    width: int | Length | None = _one(
        LOOK, "PIXELS|LENGTH", values.width, "An image's width in pixels, or a figure's: 8cm."
    )
    window: Box | None = _one(
        LOOK, "R,C,ROWSxCOLS", values.box, "Draw only this part, with its true numbers."
    )
    title: str | None = _one(LOOK, "TEXT", values.text, "The heading.")
    note: tuple[str, ...] = _many(LOOK, "TEXT", values.text, "A line under Notes. Repeatable.")
    field: tuple[tuple[str, str], ...] = _many(
        LOOK, "NAME=VALUE", values.field, "A box in the title block. Repeatable."
    )
    wording: Path | None = _one(LOOK, "FILE", values.path, "A TOML file of the sheets' words.")
    no_legend: bool = _flag(LOOK, "Leave out the legend.")
    no_rulers: bool = _flag(LOOK, "Leave out the row and column numbers.")
    transparent: bool = _flag(LOOK, "Leave out the background.")
    font: tuple[Path, ...] = _many(
        LOOK, "FILE", values.path, "A font to try before the built-in one. Repeatable."
    )

    tiles: TileNumbers | None = _one(
        FIGURE, "NUMBERS", tile_numbers, "Draw only these, as in 1-5,21. none does not solve."
    )
    highlight: TileNumbers | None = _one(
        FIGURE, "NUMBERS", tile_numbers, "These tiles stand out, and the others fade."
    )
    mark: tuple[Box, ...] = _many(
        FIGURE, "R,C[,ROWSxCOLS]", square_or_box, "Outline a square or a block. Repeatable."
    )
    shade: str | None = _choice(FIGURE, ("chessboard", "quadrants"), "Shade the bare squares")
    grid: bool = _flag(FIGURE, "Show the squares inside tiles too.")

    cell: Length | None = _one(
        SIZES, "LENGTH", values.cell, "One square, its joint included: 250mm, 1ft6in."
    )
    joint: Length | None = _one(
        SIZES, "LENGTH", values.length, "The width between tiles: 3mm, 1/8in."
    )
    spare: Fraction | None = _one(
        SIZES, "PERCENT", values.number("0", 1000, "%"), "Extra tiles to order (10)."
    )
    per_box: int | None = _one(SIZES, "N", values.whole(1, 10**6), "Tiles in a box.")
    scale: Fraction | None = _one(SIZES, "1:N", values.scale, "The scale; else a standard one.")

    def files(self) -> list[Path]:
        """The files that these options read."""
        return [value for value in (*vars(self).values(), *self.font) if isinstance(value, Path)]


SPECS: dict[str, Spec] = {option.name: option.metadata["spec"] for option in fields(Options)}
YARD_SOURCES = ("k", "size", "map", "plan", "site")
"""The options that say what the yard is. Exactly one is needed."""
POSITIVE_FLAGS = {"legend": "no_legend", "rulers": "no_rulers"}
"""Outside the command line, ``legend=False`` may be written for ``no_legend=True``."""


FILE_OPTIONS = tuple(name for name, spec in SPECS.items() if "FILE" in spec.metavar)
"""Those that may name a file to read."""


def spec_for(name: str) -> Spec | None:
    """An option's spec, also by the positive name of a flag."""
    return SPECS.get(POSITIVE_FLAGS.get(name, name))


def dashed(name: str) -> str:
    """An option's name on the command line."""
    return "--" + name.replace("_", "-")


def names_in(*groups: str) -> tuple[str, ...]:
    return tuple(name for name, spec in SPECS.items() if spec.group in groups)


YARD_OPTIONS = (*names_in(YARD), "cell")
"""For `check` and `verify`: a size in lengths needs the cell."""
LOOK_OPTIONS = (*YARD_OPTIONS, *names_in(LOOK))
"""For `steps` and `handouts`, which have no real sizes."""
