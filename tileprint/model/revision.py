"""What a revision changed, and the numbers that its tiles take."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, count
from typing import TYPE_CHECKING, TypeVar

from tileprint.model.sites.contour import Contour
from tileprint.model.yard import Square

if TYPE_CHECKING:
    from tileprint.model.sites.baselines import Baselines

T = TypeVar("T", bound=Hashable)


@dataclass(frozen=True)
class Revision:
    to_lift: tuple[int, ...]
    """By their numbers in the earlier plan."""
    to_lay: tuple[int, ...]
    kept: frozenset[int] = frozenset()
    """The numbers of the tiles that ``--keep`` named. No other tile is known to be laid."""
    former_squares: tuple[Square, ...] = ()
    """Where statues stood, in a yard of whole squares."""
    former_shapes: tuple[Contour, ...] = ()
    """Where a site's statues and blocks stood."""
    former_baselines: "Baselines | None" = None
    """A site's, if they or their marks had to move."""


def carried_over(
    old: Mapping[T, int], new: Iterable[T], first: int
) -> tuple[dict[int, T], Revision]:
    """The `new` tiles by number, rising. Those that are in `old` keep theirs.

    The others, in the order given, take the numbers of the lifted tiles and then follow the last.
    """
    tiles = list(new)
    lifted = sorted(old[tile] for tile in old.keys() - set(tiles))
    free = chain(lifted, count(max(old.values(), default=first - 1) + 1))
    laid = dict(zip(free, [tile for tile in tiles if tile not in old], strict=False))
    numbered = {old[tile]: tile for tile in tiles if tile in old} | laid
    return dict(sorted(numbered.items())), Revision(tuple(lifted), tuple(laid))
