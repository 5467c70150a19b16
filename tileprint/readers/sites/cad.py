"""Choose the shapes of a site from the drawings that its file names."""

import math
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path, PureWindowsPath

from tileprint.errors import InputError, counted, listed, quoted, suggestion
from tileprint.files import path_of
from tileprint.model.sites.contour import Contour, Point, Side, bounds_of
from tileprint.model.sites.site import Anchor, Site
from tileprint.readers.sites.checks import length_text
from tileprint.readers.sites.dxf import Drawing, Run, is_closed, read_drawing, runs_of
from tileprint.readers.sites.site_table import SiteTable
from tileprint.units import format_length

_PLACES = 4
"""Decimals of a millimeter. Map coordinates, far from their origin, are noisy beyond them."""
_LAYERS_NAMED = 20
_JOIN = "Join its lines into one closed polyline: JOIN in most CAD programs."


def drawing_path(section: SiteTable, site_file: Path) -> Path:
    """A drawing is found from its site file's folder, with either kind of slash."""
    return site_file.parent / path_of(PureWindowsPath(section.text("file")).as_posix())


class Drawings:
    """Each is read once. The outline's drawing fixes the datum for the shapes that share it."""

    def __init__(self, site_file: Path):
        self._site_file = site_file
        self._read: dict[Path, Drawing] = {}
        self._outline: tuple[Drawing, Point] | None = None
        self.anchor: Anchor | None = None

    def outline(self, section: SiteTable) -> Contour:
        source = self._source(section)
        run = source.only()
        self._outline = source.drawing, bounds_of(run)[:2]
        left, top = self._outline[1]
        self.anchor = Anchor((left / source.unit, -top / source.unit), source.unit)
        return _contour(run, self._outline[1])

    def remarks(self, site: Site) -> tuple[str, ...]:
        """Return the sentences that say what was read from the drawings."""
        if self.anchor is None:
            return ()
        size = " by ".join(length_text(side, site.cell.imperial) for side in site.outline.size)
        return (f"Read an outline of {size}.",)

    def only(self, section: SiteTable) -> Contour:
        """The one shape that a table names, with the top left of its bounds at the datum."""
        run = self._source(section).only()
        return _contour(run, bounds_of(run)[:2])

    def in_place(self, section: SiteTable) -> list[Contour]:
        """The shapes on a layer of the outline's drawing, where they stand."""
        source = self._source(section)
        if self._outline is None or self._outline[0] is not source.drawing:
            raise section.error(
                "x and y are missing. Only a shape from the outline's own drawing keeps its place."
            )
        runs = source.shapes() if "layer" in section else [source.only()]
        return [_contour(run, self._outline[1]) for run in runs]

    def _source(self, section: SiteTable) -> "_Source":
        path = drawing_path(section, self._site_file)
        drawing = next((read for known, read in self._read.items() if _same(known, path)), None)
        if drawing is None:
            try:
                drawing = self._read[path] = read_drawing(path)
            except InputError as error:
                raise section.error(f"file: {error}") from None
        if not (drawing.unit or section.unit):
            raise section.error(
                f"{path} does not say what unit it is drawn in. Give it at the top of the site "
                'file, as in unit = "mm".'
            )
        return _Source(section, path, drawing, drawing.unit or float(section.length("unit", 1).mm))


@dataclass(frozen=True)
class _Source:
    """The layer that a table names, or else the whole of its drawing."""

    section: SiteTable
    path: Path
    drawing: Drawing
    unit: float

    def only(self) -> Run:
        shapes = self.shapes()
        if len(shapes) > 1:
            shared = len(self._layers()) == 1
            fix = "Put the one you want on a layer of its own, and name" if shared else "Name one"
            raise self._error(
                f"has {len(shapes):,} closed shapes",
                f'{fix} {"that" if shared else "of them"} with layer = "NAME".',
            )
        return shapes[0]

    def shapes(self) -> list[Run]:
        """The closed ones, from the top down. There is one at least."""
        runs = [run for layer in self._layers() for run in self._runs(layer)]
        shapes = _distinct(runs)
        boxes = [bounds_of(run) for run in shapes]
        unclosed = [run for run in runs if len(run) > 2 and not is_closed(run)]
        for run in sorted(unclosed, key=lambda run: (-len(run), bounds_of(run))):
            # It may be the very shape that was meant, so to pass over it would give a wrong plan.
            box = bounds_of(run)
            is_detail = any(_within(box, other) for other in boxes)
            surrounds = all(_within(other, box) for other in boxes)
            if surrounds or ("layer" in self.section and not is_detail):
                lead = "has" if shapes else "has no closed shape, only"
                raise self._error(f"{lead} a line {self._opening(run)}", _JOIN)
        if not shapes:
            raise self._error("has no closed shape", _JOIN)
        return shapes

    def _layers(self) -> list[str]:
        names = list(self.drawing.layers)
        if "layer" not in self.section or not names:
            return names
        wanted = self.section.text("layer")
        found = [name for name in names if name.strip().casefold() == wanted.casefold()]
        if not found:
            near = suggestion(wanted.upper(), [quoted(name.upper())[1:-1] for name in names])
            fix = near if near.endswith("?") else "Name another."
            raise self.section.error(
                f"layer {quoted(wanted)} has no lines in {self.path}. {fix}{self._contents()}"
            )
        return found

    def _runs(self, layer: str) -> list[Run]:
        try:
            return runs_of(self.drawing.layers[layer], self.unit)
        except Exception:  # ezdxf raises errors of every kind on a damaged entity.
            raise self.section.error(
                f"{self.path} has a damaged line on layer {quoted(layer)}. Repair the drawing "
                "(AUDIT in most CAD programs), and save it again."
            ) from None

    def _opening(self, run: Run) -> str:
        ends = sorted((run[0].start, run[-1].end))
        gap = format_length(Fraction(math.dist(*ends)), imperial=False)
        x, y = ends[0][0] / self.unit + 0, -ends[0][1] / self.unit + 0
        return f"whose ends are {gap} apart, at {x:.10g}, {y:.10g} in the drawing"

    def _error(self, fault: str, fix: str) -> InputError:
        layer = f"layer {quoted(self.section.text('layer'))} of " * ("layer" in self.section)
        return self.section.error(f"{layer}{self.path} {fault}. {fix}{self._contents()}")

    def _contents(self) -> str:
        counts = {layer: len(_distinct(self._runs(layer))) for layer in sorted(self.drawing.layers)}
        names = [
            f"{quoted(layer)} ({counted(count, 'closed shape') if count else 'none closed'})"
            for layer, count in sorted(counts.items(), key=lambda item: not item[1])
        ]
        return f" Its layers: {listed(names, 'and', most=_LAYERS_NAMED)}." if names else ""


def _distinct(runs: list[Run]) -> list[Run]:
    """The closed runs, from the top down. One that is drawn twice counts once."""
    shapes = {}
    for run in filter(is_closed, runs):
        left, top, right, bottom = bounds_of(run)
        middle = (sum(side.at(0.5)[axis] for side in run) / len(run) for axis in (0, 1))
        marks = (top, left, bottom, right, sum(side.length for side in run), *middle)
        shapes[tuple(round(mark, 1) for mark in marks)] = run
    return [shapes[key] for key in sorted(shapes)]


def _contour(run: Run, datum: Point) -> Contour:
    """It goes clockwise from its leftmost top corner, however it was drawn."""
    corners = [
        (round(x - datum[0], _PLACES) + 0, round(y - datum[1], _PLACES) + 0) for (x, y), *_ in run
    ]
    sides = list(map(Side, corners, [*corners[1:], corners[0]], [side.bulge for side in run]))
    points = [side.at(share) for side in sides for share in (0, 0.5)]
    pairs = zip(points, [*points[1:], points[0]], strict=True)
    if sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in pairs) < 0:
        sides = [side.reversed() for side in reversed(sides)]
    first = min(range(len(sides)), key=lambda index: sides[index].start[::-1])
    return Contour.of_sides(sides[first:] + sides[:first])


def _within(inner: tuple[float, ...], outer: tuple[float, ...]) -> bool:
    return all(outer[i] <= inner[i] and inner[i + 2] <= outer[i + 2] for i in (0, 1))


def _same(known: Path, path: Path) -> bool:
    try:
        return known.samefile(path)
    except (OSError, ValueError):
        return False
