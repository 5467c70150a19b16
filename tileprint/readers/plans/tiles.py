"""Read a plan's tiles, each turned into a compact `Tile` while the JSON is being parsed."""

from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any, NamedTuple

from tileprint.errors import InputError
from tileprint.limits import MAX_SQUARES, MAX_START
from tileprint.model.products import Assortment
from tileprint.model.tile import OFFSETS, Tile, placement_of
from tileprint.readers.plans.fields import LISTS, Fields
from tileprint.readers.plans.products import assortment_of
from tileprint.readers.plans.saved import Misshapen


class _OfProduct(NamedTuple):
    """A whole tile, and the value of its ``product`` key, which is not checked yet."""

    tile: Tile | Misshapen
    product: Any


_LAST_NUMBER = MAX_START + MAX_SQUARES
_SHRUNK = (Tile, Misshapen, _OfProduct)
_BY_STEPS = {
    tuple(step for down, right in rest for step in (down, right - first[1])): (first[1], shape)
    for shape, (first, *rest) in OFFSETS.items()
}
"""Each tile's shape and its first square's column, by the steps from that square to the others."""


def shrinker(name: str) -> Callable[[dict[str, Any]], Any]:
    """Return an ``object_hook`` that turns each tile into a `Tile`, in a sixth of the memory.

    A cut tile, a faulty one and any other object are left for `tiles_of`.
    """
    objects, plan = 0, Fields({}, name)

    def shrink(data: dict[str, Any]) -> Any:
        nonlocal objects
        if (objects := objects + 1) > MAX_SQUARES + 1:
            raise too_large(name)
        if "cells" not in data or "cut_mm" in data or "format" in data:
            return data
        try:
            tile = _as_written(data) or _tile(plan, data, least=0)
        except InputError:
            return data
        return _OfProduct(tile, data["product"]) if "product" in data else tile

    return shrink


def _as_written(data: Mapping[str, Any]) -> Tile | None:
    """Return the tile quickly if `data` is just as tileprint writes it, and None otherwise."""
    try:
        number, ((row, col), *rest) = data["number"], data["cells"]
        steps: tuple[int, ...] = ()
        for other_row, other_col in rest[:3]:
            if not type(row) is type(col) is type(other_row) is type(other_col) is int:
                return None
            steps += (other_row - row, other_col - col)
        indent, shape = _BY_STEPS[steps]
    except (KeyError, TypeError, ValueError):
        return None
    is_plain = steps and type(number) is int and 0 <= number <= _LAST_NUMBER
    if is_plain and 0 <= row < MAX_SQUARES and indent <= col < MAX_SQUARES:
        return Tile(number, row, col - indent, shape)
    return None


def _tile(plan: Fields, data: Mapping[str, Any], least: int) -> Tile | Misshapen:
    number = plan.whole("number", data.get("number"), 0, _LAST_NUMBER)
    cells = plan.squares("cells", data.get("cells"), least)
    place = placement_of(cells)
    return Tile(number, *place) if place else Misshapen(number, tuple(cells))


def too_large(name: str) -> InputError:
    return InputError(
        f"{name} holds more tiles or squares than any yard has room for: the limit is "
        f"{MAX_SQUARES:,} squares. Make the plan again."
    )


def unused_numbers(plan: Fields) -> frozenset[int]:
    numbers = plan.items("unused", "a list of tile numbers")
    return frozenset(plan.whole("unused", number, 0, _LAST_NUMBER) for number in numbers)


def tiles_of(
    plan: Fields, most: int, least: int
) -> tuple[list[Tile | Misshapen], dict[int, Any], Assortment | None]:
    """Return the tiles by number, each ``cut_mm`` by its tile's index, and the products.

    There may be at most `most` tiles, and `least` is the lowest row or column allowed.
    """
    entries, kinds = plan.data.get("tiles"), (*_SHRUNK, Mapping)
    if not isinstance(entries, LISTS) or not all(isinstance(e, kinds) for e in entries):
        plan.refuse("tiles", entries, 'a list of {"number": ..., "cells": ...}')
    if len(entries) > most:
        raise InputError(
            f"{plan.name} has {len(entries):,} tiles, more than its yard of {plan.data['rows']}x"
            f'{plan.data["cols"]} has room for. Correct "rows" and "cols", or make the plan again.'
        )
    tiles: list[Tile | Misshapen] = []
    cuts, products = {}, []
    for entry in entries:
        if isinstance(entry, _OfProduct):
            tile, product = entry
        elif isinstance(entry, Tile | Misshapen):
            tile, product = entry, None
        else:
            tile, product = _tile(plan, entry, least), entry.get("product")
            if entry.get("cut_mm") is not None:
                cuts[id(tile)] = entry["cut_mm"]
        tiles.append(tile)
        products.append(product)
    assortment = assortment_of(plan, zip(map(itemgetter(0), tiles), products, strict=True))
    tiles.sort(key=itemgetter(0))
    by_index = {index: cuts[id(tile)] for index, tile in enumerate(tiles) if id(tile) in cuts}
    return tiles, by_index, assortment
