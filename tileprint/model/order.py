"""The order: all that an estimator needs to know of a plan."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from tileprint.model.sites.paving import Paving
from tileprint.model.sizes import Sizes, Supply
from tileprint.model.tile import TileShape
from tileprint.model.tiling import Tiling
from tileprint.units import decimal


class Item(NamedTuple):
    """A line of the order."""

    key: str
    """Of its phrase in the wording, which `values` fill in."""
    amount: int | Fraction | float
    kind: Literal["count", "area", "length", "share"] = "count"
    """Areas and lengths are in millimeters, and shares run from 0 to 1."""
    values: tuple[tuple[str, object], ...] = ()


@dataclass(frozen=True)
class Order:
    """The quantities of a whole plan. Lengths and areas are None without real sizes."""

    tiling: Tiling
    sizes: Sizes | None
    supply: Supply

    @cached_property
    def fillers(self) -> int:
        return self.tiling.counts()[TileShape.FILLER]

    @cached_property
    def laid(self) -> int:
        """Whole and cut tiles. Each cut piece takes a tile of its own."""
        return len(self.tiling) - self.fillers

    @property
    def cut(self) -> int:
        return len(self._cuts)

    @property
    def whole(self) -> int:
        return self.laid - self.cut

    @property
    def to_order(self) -> int:
        return self.supply.to_order(self.laid)

    @property
    def area(self) -> Fraction | None:
        """What is paved, joints included."""
        if isinstance(self.tiling, Paving):
            return Fraction(self.tiling.site.region.area)
        return self.tiling.yard.area * self.sizes.cell**2 if self.sizes else None

    @property
    def waste(self) -> float:
        """The share of the laid tiles that is cut off."""
        return sum(1 - share for share, _ in self._cuts.values()) / max(1, self.laid)

    @cached_property
    def edge(self) -> float | None:
        """The length of edging: along the outline and round all that stands in it, with no gap."""
        if isinstance(self.tiling, Paving):
            return replace(self.tiling.site, gap=Fraction(0)).region.length
        if self.sizes is None:
            return None
        yard = self.tiling.yard
        box, holes = yard.box, set(yard.holes())
        sides = 2 * (yard.rows + yard.cols)
        for row, col in holes:
            for beside in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
                sides += (beside not in holes) if box.holds(beside) else -1
        return float(sides * self.sizes.cell)

    @property
    def joints(self) -> float | None:
        """The length of the joints between tiles."""
        if self.sizes is None or self.edge is None:
            return None
        sides = self.whole * (2 * self.tiling.piece.size + 2) + 4 * self.fillers
        around = float(sides * self.sizes.cell) + sum(length for _, length in self._cuts.values())
        rim = self.tiling.site.region.length if isinstance(self.tiling, Paving) else self.edge
        return max(0, around - rim) / 2

    @property
    def smallest(self) -> tuple[float, int] | None:
        """The least share of a tile that a cut piece has, and that piece's number."""
        return min(((round(share, 6), n) for n, (share, _) in self._cuts.items()), default=None)

    def items(self, lengths: bool = True) -> Iterator[Item]:
        """The lines that this plan has, in the order to show them."""
        is_site = isinstance(self.tiling, Paving)
        yield from self._counts(is_site)
        if (area := self.area) is not None:
            yield Item("materials.paved" if is_site else "materials.area", area, "area")
        if self.smallest:
            share, number = self.smallest
            yield Item("materials.waste", self.waste, "share")
            yield Item("materials.smallest", share, "share", (("number", number),))
        if lengths and self.joints is not None and self.edge is not None:
            yield Item("materials.joints", self.joints, "length")
            yield Item("materials.edge", self.edge, "length")

    def _counts(self, is_site: bool) -> Iterator[Item]:
        supply = self.supply
        if is_site:
            yield Item("materials.whole", self.whole)
            yield Item("materials.cut", self.cut)
        else:
            yield Item(f"materials.{self.tiling.piece}", self.laid)
        percent = (("percent", decimal(supply.spare, 3)),)
        yield Item("materials.spare", self.to_order - self.laid, values=percent)
        yield Item("materials.order", self.to_order)
        if (boxes := supply.boxes(self.laid)) is not None:
            yield Item("materials.boxes", boxes, values=(("count", supply.per_box),))
        if self.fillers:
            yield Item("materials.fillers", self.fillers)
            yield Item("materials.fillers-order", supply.to_order(self.fillers))

    @cached_property
    def _cuts(self) -> dict[int, tuple[float, float]]:
        """Each cut piece's share of a tile, and the length round it."""
        paving = self.tiling
        if not isinstance(paving, Paving):
            return {}
        return {n: (paving.share(n), paving.polygon(n).length) for n in paving.cuts}
