"""What a plan file says, and what is wrong with it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from tileprint.model.checker import Problem, covers_exactly, find_problems
from tileprint.model.products import Assortment
from tileprint.model.tile import Piece, Tile
from tileprint.model.yard import Square, Yard
from tileprint.units import Length

if TYPE_CHECKING:
    from tileprint.model.sites.baselines import Baselines
    from tileprint.model.sites.contour import Point
    from tileprint.model.sites.paving import CutShape, Paving, Rings
    from tileprint.model.sites.site import Site


class Misshapen(NamedTuple):
    """Numbered squares that make no tile."""

    number: int
    cells: tuple[Square, ...]


@dataclass(frozen=True)
class SavedPlan:
    """The contents of a plan file. They are well formed, but may not be a valid tiling."""

    yard: Yard
    piece: Piece
    order: str
    tiles: Sequence[Tile | Misshapen]
    """The tiles, in the order of their numbers."""
    extent: tuple[Length, Length] | None = None
    site: "Site | None" = None
    origin: "Point" = (0.0, 0.0)
    baselines: "Baselines | None" = None
    cuts: Mapping[int, "Rings"] = field(default_factory=dict)
    """The piece of each cut tile, by its place in `tiles`: a faulty plan's numbers may repeat."""
    unused: frozenset[int] = frozenset()
    """The numbers that the plan's numbering may skip."""
    is_finished: bool = True
    """This is False for a typed grid with bare squares. In a JSON plan, those are faults."""
    assortment: Assortment | None = None
    marked_shapes: tuple["CutShape", ...] = ()

    @property
    def start(self) -> int:
        return self.tiles[0].number if self.tiles else 1

    @cached_property
    def paving(self) -> "Paving":
        """The paving of a site's plan, without its misshapen tiles. It is not checked yet."""
        from tileprint.model.sites.paving import Laid, Paving

        assert self.site is not None
        laid = (
            Laid(tile[1:], self.cuts.get(index))
            for index, tile in enumerate(self.tiles)
            if isinstance(tile, Tile)
        )
        numbers = [tile.number for tile in self.tiles if isinstance(tile, Tile)]
        numbers = numbers if len(set(numbers)) == len(numbers) else []
        paving = Paving(self.site, self.origin, self.yard, self.piece, laid, self.start, numbers)
        paving.order, paving.marked_shapes = self.order, self.marked_shapes
        if self.baselines:
            paving.baselines = self.baselines
        return paving

    def problems(self) -> list[Problem]:
        """Return every fault in the tiling and in its numbers."""
        numbering = list(self._numbering())
        return [*(self._on_site(bool(numbering)) if self.site else self._on_yard()), *numbering]

    def _on_yard(self) -> Iterator[Problem]:
        shaped = [tile for tile in self.tiles if isinstance(tile, Tile)]
        yard, piece = self.yard, self.piece
        if len(shaped) < len(self.tiles) or not covers_exactly(yard, piece, shaped, yard.box):
            tiles = ((tile.number, tile.cells) for tile in self.tiles)
            yield from find_problems(yard, piece, tiles, fillers=True)

    def _on_site(self, misnumbered: bool) -> Iterator[Problem]:
        from tileprint.model.sites.paving_checker import paving_problems

        misshapen = [tile for tile in self.tiles if isinstance(tile, Misshapen)]
        found = find_problems(Yard(1, 1), self.piece, misshapen, fillers=False)
        yield from (problem for problem in found if problem.code == "wrong-shape")
        # If tiles are misnumbered or misshapen, the paving's other faults might name the wrong
        # tiles, so only bare squares are reported.
        for problem in paving_problems(self.paving):
            if problem.code == "uncovered" or not (misshapen or misnumbered):
                yield problem

    def _numbering(self) -> Iterator[Problem]:
        for before, tile in pairwise(self.tiles):
            twice = tile.number == before.number
            if twice or not all(n in self.unused for n in range(before.number + 1, tile.number)):
                fault = "is used twice" if twice else f"follows {before.number}"
                message = f"The tile number {tile.number} {fault}: numbers must run on by one."
                yield Problem("numbering", message, tile.cells)
