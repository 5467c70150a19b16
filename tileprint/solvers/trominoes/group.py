"""A part of a yard that no tromino joins to the rest, and what is known of it so far."""

from dataclasses import dataclass, field

from tileprint.solvers.ground import Spots, fillers_in
from tileprint.solvers.trominoes.doorways import Sharing


@dataclass(slots=True)
class Group:
    flood: list[int]
    """The group's spots, in order of their distance from the first one."""
    tiles: list[Spots]
    """The best cover found."""
    fillers: list[int]
    """The spots where the best cover has its fillers."""
    fewest: int
    """No cover has fewer fillers than this."""
    tight_spots: list[Spots] = field(default_factory=list)
    sharing: Sharing | None = None

    @property
    def area(self) -> int:
        return len(self.flood)

    @property
    def settled(self) -> bool:
        """Whether the cover is proven the best."""
        return len(self.fillers) == self.fewest

    def offer(self, tiles: list[Spots]) -> None:
        """Keep `tiles` as the best cover, if they have fewer fillers than the present one."""
        if len(fillers := fillers_in(tiles)) < len(self.fillers):
            self.tiles, self.fillers = tiles, fillers

    def raise_bound(self, fillers: int) -> bool:
        """Note that `fillers` are needed, and return whether that raises `fewest`.

        Beyond what the area leaves over, fillers come in threes, so the bound is rounded up.
        """
        before = self.fewest
        self.fewest = max(before, fillers + (self.area - fillers) % 3)
        return self.fewest > before
