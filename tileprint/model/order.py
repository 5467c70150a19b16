"""The order: all that an estimator needs to know of a plan."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from tileprint.model.products import Assortment
from tileprint.model.revision import Revision
from tileprint.model.sizes import Sizes, Supply
from tileprint.model.tile import TileShape
from tileprint.model.tiling import Tiling
from tileprint.units import decimal


class Item(NamedTuple):
    """A line of the table of materials."""

    key: str
    """The key of the line's phrase in the wording. `values` fill in that phrase."""
    amount: int | Fraction | float
    kind: Literal["count", "area", "length", "share"] = "count"
    """Areas and lengths are in millimeters, and shares run from 0 to 1."""
    values: tuple[tuple[str, object], ...] = ()
    product: str = ""
    """The name of a product to put before a phrase that has no place for one."""


class Lot(NamedTuple):
    """Tiles that are bought together: one product's tiles, or its fillers."""

    product: str
    """The product's name, which is empty in a plan with no products."""
    is_fillers: bool
    laid: int
    """The number of whole and cut tiles that are laid. Each cut piece takes a tile of its own."""
    to_order: int
    boxes: int | None
    """The number of boxes, or None if the tiles are bought singly, as fillers always are."""

    @property
    def spare(self) -> int:
        return self.to_order - self.laid


@dataclass(frozen=True)
class Order:
    """The quantities of a whole plan. Lengths and areas are None without real sizes."""

    tiling: Tiling
    sizes: Sizes | None
    supply: Supply
    assortment: Assortment | None = None
    revision: Revision | None = None

    @cached_property
    def lots(self) -> list[Lot]:
        """The lots to buy: the tiles of each product, and then the fillers of each."""
        lots = []
        for (product, is_fillers), laid in self._laid.items():
            boxes = None if is_fillers else self.supply.boxes(laid)
            lots.append(Lot(product, is_fillers, laid, self.supply.to_order(laid), boxes))
        return lots

    @cached_property
    def earlier(self) -> "Order | None":
        """The order of the plan that this one revises, with the same spare and boxes.

        It is None if that plan was unfinished or had tiles of another size, or if only one of the
        two has products.
        """
        revision = self.revision
        if revision is None or not revision.earlier.is_finished or revision.earlier_sizes:
            return None
        if bool(revision.earlier_assortment) != bool(self.assortment):
            return None
        return Order(revision.earlier, self.sizes, self.supply, revision.earlier_assortment)

    def before(self, lot: Lot) -> Lot:
        """Return the lot that matches `lot` in the `earlier` order, or else an empty lot."""
        assert self.earlier
        same = (each for each in self.earlier.lots if each[:2] == lot[:2])
        return next(same, lot._replace(laid=0, to_order=0, boxes=0))

    def more(self, lot: Lot) -> tuple[int, int]:
        """Return how many tiles and boxes of a lot to buy beyond the `earlier` order.

        That order's boxes were bought full, so the tiles left over in them are used first.
        """
        before, per_box = self.before(lot), self.supply.per_box
        if lot.boxes is None or not per_box:
            return max(0, lot.to_order - before.to_order), 0
        bought = before.boxes or 0
        return max(0, lot.to_order - bought * per_box), max(0, lot.boxes - bought)

    @cached_property
    def laid(self) -> int:
        """The number of whole and cut tiles, which leaves out fillers."""
        return len(self.tiling) - self.tiling.counts()[TileShape.FILLER]

    @property
    def cut(self) -> int:
        return len(self.tiling.cuts)

    @property
    def whole(self) -> int:
        return self.laid - self.cut

    @cached_property
    def area(self) -> Fraction | None:
        """The area that is paved, joints included."""
        return self.tiling.paved_area(self.sizes.cell) if self.sizes else None

    @cached_property
    def edge(self) -> float | None:
        """The length of edging: along the outline and round all that stands in it, with no gap."""
        return self.tiling.edge_length(self.sizes.cell) if self.sizes else None

    @cached_property
    def joints(self) -> float | None:
        """The length of the joints between tiles."""
        return self.tiling.joint_length(self.sizes.cell) if self.sizes else None

    @property
    def waste(self) -> float:
        """The share of the laid tiles that is cut off."""
        return sum(1 - share for share in self._shares.values()) / max(1, self.laid)

    @property
    def smallest(self) -> tuple[float, int] | None:
        """The least share of a tile that a cut piece has, and that piece's number."""
        return min(((round(share, 6), n) for n, share in self._shares.items()), default=None)

    def items(self, lengths: bool = True) -> Iterator[Item]:
        """Yield the lines of a sheet's table of materials, in the order to show them."""
        yield from self.laid_items()
        yield from self._bought_items()
        yield from self._more_items()
        if area := self.area_item():
            yield area
        yield from self.waste_items()
        if lengths:
            yield from self.length_items()

    def laid_items(self) -> list[Item]:
        """Return the lines that count the tiles to lay, whatever their products."""
        if self.tiling.is_cut_to_fit:
            return [Item("materials.whole", self.whole), Item("materials.cut", self.cut)]
        return [Item(f"materials.{self.tiling.piece}", self.laid)]

    def area_item(self) -> Item | None:
        key = "materials.paved" if self.tiling.is_cut_to_fit else "materials.area"
        return None if self.area is None else Item(key, self.area, "area")

    def waste_items(self) -> Iterator[Item]:
        if self.smallest:
            share, number = self.smallest
            yield Item("materials.waste", self.waste, "share")
            yield Item("materials.smallest", share, "share", (("number", number),))

    def length_items(self) -> Iterator[Item]:
        if self.joints is not None and self.edge is not None:
            yield Item("materials.joints", self.joints, "length")
            yield Item("materials.edge", self.edge, "length")

    def _bought_items(self) -> Iterator[Item]:
        tiles = [lot for lot in self.lots if not lot.is_fillers]
        percent = (("percent", decimal(self.supply.spare, 3)),)
        yield Item("materials.spare", sum(lot.spare for lot in tiles), values=percent)
        yield Item("materials.order", sum(lot.to_order for lot in tiles))
        if per_box := self.supply.per_box:
            boxes = sum(lot.boxes or 0 for lot in tiles)
            yield Item("materials.boxes", boxes, values=(("count", per_box),))
        for lot in self.lots:
            if lot.product:
                key = "materials.product" if lot.boxes is None else "materials.product-boxes"
                values = ("product", lot.product), ("laid", lot.laid), ("spare", lot.spare)
                key = "materials.product-fillers" if lot.is_fillers else key
                yield Item(key, lot.to_order, values=(*values, ("count", lot.boxes)))
            elif lot.is_fillers:
                yield Item("materials.fillers", lot.laid)
                yield Item("materials.fillers-order", lot.to_order)

    def _more_items(self) -> Iterator[Item]:
        """Yield what to buy beyond the earlier order. A lot that has shrunk needs nothing."""
        for lot in self.lots if self.earlier else ():
            tiles, boxes = self.more(lot)
            key = "materials.more-in-boxes" if boxes else "materials.more"
            key = "materials.more-fillers" if lot.is_fillers else key
            yield Item(key, tiles, values=(("count", boxes),), product=lot.product)

    @property
    def _laid(self) -> dict[tuple[str, bool], int]:
        """How many tiles each lot has, by its product's name and whether it is of fillers."""
        if self.assortment is None:
            fillers = len(self.tiling) - self.laid
            return {("", False): self.laid} | ({("", True): fillers} if fillers else {})
        by_number = self.assortment.by_number
        counts = Counter(
            (by_number[tile.number].name, tile.shape is TileShape.FILLER) for tile in self.tiling
        )
        products = self.assortment.scheme.products
        keys = [(each.name, is_fillers) for is_fillers in (False, True) for each in products]
        return {key: counts[key] for key in keys if counts[key]}

    @cached_property
    def _shares(self) -> dict[int, float]:
        return {number: self.tiling.share(number) for number in self.tiling.cuts}
