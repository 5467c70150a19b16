"""A pupil's tiles to cut out, at the size of the grid."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from tileprint.drawing.panel import Deferred, Panel, stacked
from tileprint.drawing.shapes import Point, Shape, Stamps
from tileprint.errors import InputError
from tileprint.model.tile import Piece, TileShape
from tileprint.sheets.handouts.pupil import Pupil, with_code
from tileprint.sheets.picture.look import DOT, HEAVY, Look
from tileprint.sheets.picture.tiles import tile_polygon

_GAP = 2.0
"""The space between two tiles, for the scissors."""

_Spot = tuple[TileShape, float, float]


def cutout_panels(look: Look, pupil: Pupil, pitch: float, room: Panel) -> list[Panel]:
    """Return a pupil's tiles, as one panel for each slot that they take. Hints are left out."""
    words = DOT.join(filter(None, [look.say("handout.cutouts"), pupil.name]))
    head = with_code(look, look.strong_pen, words, pupil.code, room.width)
    head = stacked(
        [head, look.caption_pen.paragraph(look.say("notes.print-true-size"), room.width)]
    )
    piece, tiles = pupil.piece, pupil.tiles_to_lay
    width, height, spots = _nest(piece, pitch)
    across = int((room.width + _GAP) / width)
    down = int((room.height - head.height) / height)
    if across < 1 or down < 1:
        raise InputError(
            "The cutouts do not fit the page. Use a larger --paper or a lower --per-page."
        )
    nests = [spots] * (tiles // len(spots)) + [spots[:1]] * (tiles % len(spots))
    nests += [[(TileShape.FILLER, 0, 0)]] * pupil.fillers
    panels = []
    for start in range(0, len(nests), across * down):
        some = nests[start : start + across * down]
        drawn = Deferred(partial(_draw, look, some, pitch, across, (width, height)))
        panels.append(stacked([head, Panel(room.width, down * height - _GAP, drawn)], _GAP))
    return panels


def _nest(piece: Piece, pitch: float) -> tuple[float, float, list[_Spot]]:
    """Return the repeated unit of the layout: its width, its height, and its one or two tiles."""
    if piece is Piece.DOMINO:
        return 2 * pitch + _GAP, pitch + _GAP, [(TileShape.HORIZONTAL, 0, 0)]
    pair: list[_Spot] = [
        (TileShape.NOTCH_BOTTOM_RIGHT, 0, 0),
        (TileShape.NOTCH_TOP_LEFT, pitch + _GAP, _GAP),
    ]
    return 3 * pitch + 2 * _GAP, 2 * pitch + 2 * _GAP, pair


def _draw(
    look: Look, nests: Sequence[Sequence[_Spot]], pitch: float, across: int, step: Point
) -> Iterator[Shape]:
    offsets: defaultdict[TileShape, list[Point]] = defaultdict(list)
    for index, spots in enumerate(nests):
        for shape, x, y in spots:
            offsets[shape].append((index % across * step[0] + x, index // across * step[1] + y))
    for shape, places in offsets.items():
        yield Stamps(
            tile_polygon(shape, pitch, look.theme.plain, look.theme.ink, HEAVY * 0.7), places
        )
