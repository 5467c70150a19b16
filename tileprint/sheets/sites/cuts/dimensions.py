"""A piece's sizes: what to measure, and the chains that show it at one scale.

Both are remembered, since the cuts are laid out at several scales and on several papers.
"""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import shapely

from tileprint.drawing.pen import Pen
from tileprint.model.sites.contour import Contour, Side
from tileprint.model.sites.finished import FinishedPiece
from tileprint.model.sizes import Sizes
from tileprint.sheets.sites.chains import Size, draw_chain
from tileprint.sheets.sites.cuts.curves import as_marked, as_sawn, captioned
from tileprint.sheets.sites.cuts.marking import Chain, chains_for, corners_of
from tileprint.sheets.sites.placer import Placer
from tileprint.units import tape_step

_REMEMBERED = 2048
_MOST_CORNERS = 24
"""A piece with more corners than this gets no chains, since they would have no room."""
_TO_CHAIN = 2.8


class MarkingOut(NamedTuple):
    """How a piece is marked out on its tile, at any scale."""

    sawn: FinishedPiece
    marked: FinishedPiece
    captioned: list[Side | Contour]
    chains: list[Chain]


@lru_cache(maxsize=_REMEMBERED)
def marking_of(piece: FinishedPiece, sizes: Sizes) -> MarkingOut:
    sawn = as_sawn(piece)
    marked = as_marked(sawn, float(sizes.joint))
    return MarkingOut(
        sawn, marked, captioned(marked), chains_for(marked, float(tape_step(sizes.imperial)))
    )


@lru_cache(maxsize=_REMEMBERED)
def drawn_chains(
    piece: FinishedPiece, sizes: Sizes, scale: Fraction, pen: Pen, offcut_pen: Pen
) -> Placer | None:
    """Return a placer that holds a piece's chains, or None if some length finds no room.

    All callers share the placer, so do not add to it.
    """
    marking, placer = marking_of(piece, sizes), Placer(pen.font)
    if len(list(corners_of(marking.marked))) > _MOST_CORNERS:
        return None
    width, height = (mm / float(scale) for mm in piece.tile.size)
    placer.avoid(shapely.box(0, 0, width, height))
    for chain in marking.chains:
        out = (1j, 1)[chain.axis] * (1 if chain.is_far else -1)
        feet = [foot_of(piece, chain, stop.at, scale) for stop in chain.stops]
        lengths = []
        for start, end, is_finished in chain.sizes:
            words = sizes.on_tile(end - start)
            lengths.append(Size(pen, words) if is_finished else Size(offcut_pen, f"({words})"))
        points = [foot + out * _TO_CHAIN for foot in feet]
        if not draw_chain(placer, lengths, points, feet, out, is_compact=True):
            return None
    return placer


def foot_of(piece: FinishedPiece, chain: Chain, at: float, scale: Fraction) -> complex:
    """Return where on paper a stop of a chain meets the side of the tile's box."""
    edge = piece.tile.size[1 - chain.axis] if chain.is_far else 0
    x, y = (edge, at) if chain.axis else (at, edge)
    return complex(x / float(scale), y / float(scale))
