"""The part of a yard that may change: the tiles that lie on it, and the spots that are bare."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from tileprint.model.tile import OFFSETS, Piece, Placement
from tileprint.solvers.ground import Ground, Spots


@dataclass(frozen=True)
class Floor:
    """The loose tiles and the bare spots. A spot that stays bare gets a filler at the end."""

    ground: Ground
    piece: Piece
    tile_on: dict[int, Spots]
    bare: set[int]

    @classmethod
    def of(cls, ground: Ground, piece: Piece, placements: Iterable[Placement]) -> "Floor":
        bare = {spot for spot, is_open in enumerate(ground.is_open) if is_open}
        floor = cls(ground, piece, {}, bare)
        floor.lay(map(floor.spots, placements))
        # The set is copied, since a set keeps its size in memory when its items are removed.
        return replace(floor, bare=set(bare))

    def copy(self) -> "Floor":
        return replace(self, tile_on=self.tile_on.copy(), bare=self.bare.copy())

    def spots(self, placement: Placement) -> Spots:
        top, left, shape = placement
        return tuple(
            [self.ground.spot((top + down, left + right)) for down, right in OFFSETS[shape]]
        )

    def lay(self, tiles: Iterable[Spots]) -> None:
        """Lay tiles, lifting those in their way. Fillers are left out."""
        for tile in tiles:
            if len(tile) > 1:
                self.lift(tile)
                self.bare.difference_update(tile)
                self.tile_on.update(dict.fromkeys(tile, tile))

    def lift(self, spots: Iterable[int]) -> None:
        for spot in spots:
            for freed in self.tile_on.get(spot, ()):
                del self.tile_on[freed]
                self.bare.add(freed)

    def placements(self) -> Iterator[Placement]:
        tiles = [tile for spot, tile in self.tile_on.items() if spot == tile[0]]
        return self.ground.placements([*tiles, *((spot,) for spot in self.bare)])

    def rings(self, centers: Collection[int]) -> Iterator[list[int]]:
        """Yield the spots at each distance from `centers` in turn, going round walls."""
        links, steps = self.ground.links, self.ground.steps
        ring, seen = list(centers), set(centers)
        while ring:
            yield ring
            inner, ring = ring, []
            for spot in inner:
                for step in steps[links[spot]]:
                    if (neighbor := spot + step) not in seen:
                        seen.add(neighbor)
                        ring.append(neighbor)
