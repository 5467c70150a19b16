"""A plan's tiles, made small while the JSON is still being parsed."""

from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any

from tileprint.errors import InputError
from tileprint.limits import MAX_SQUARES, MAX_START
from tileprint.model.tile import OFFSETS, Tile, placement_of
from tileprint.readers.plans.fields import LISTS, Fields
from tileprint.readers.plans.saved import Misshapen

_LAST_NUMBER = MAX_START + MAX_SQUARES
_BY_STEPS = {
    tuple(step for down, right in rest for step in (down, right - first[1])): (first[1], shape)
    for shape, (first, *rest) in OFFSETS.items()
}
"""From the steps between a tile's first square and its others, to that one's column in its box."""


def shrinker(name: str) -> Callable[[dict[str, Any]], Any]:
    """An ``object_hook`` that makes a `Tile` of each tile as tileprint writes it.

    That takes a sixth of the memory of its dict and lists. Any other object is left for `tiles_of`.
    """
    objects = 0

    def shrink(data: dict[str, Any]) -> Any:
        nonlocal objects
        if (objects := objects + 1) > MAX_SQUARES + 1:
            raise too_large(name)
        try:
            number, ((row, col), *rest) = data["number"], data["cells"]
            steps: tuple[int, ...] = ()
            for other_row, other_col in rest if len(rest) < 3 else [None]:
                if type(other_row) is not int or type(other_col) is not int:
                    return data
                steps += (other_row - row, other_col - col)
            indent, shape = _BY_STEPS[steps]
        except (KeyError, TypeError, ValueError, OverflowError):
            return data
        if (
            type(number) is type(row) is type(col) is int
            and 0 <= number <= _LAST_NUMBER
            and 0 <= row < MAX_SQUARES
            and indent <= col < MAX_SQUARES
            and "cut_mm" not in data
        ):
            return Tile(number, row, col - indent, shape)
        return data

    return shrink


def too_large(name: str) -> InputError:
    return InputError(
        f"{name} holds more tiles or squares than any yard has room for: the limit is "
        f"{MAX_SQUARES:,} squares. Make the plan again."
    )


def tiles_of(plan: Fields, most: int, least: int) -> tuple[list[Tile | Misshapen], dict[int, Any]]:
    """The tiles by number, and each ``cut_mm`` by its tile's place among them.

    There may be `most` tiles, on rows and columns from `least`.
    """
    entries = plan.data.get("tiles")
    if not isinstance(entries, LISTS) or not all(isinstance(e, (Tile, Mapping)) for e in entries):
        plan.refuse("tiles", entries, 'a list of {"number": ..., "cells": ...}')
    if len(entries) > most:
        raise InputError(
            f"{plan.name} has {len(entries):,} tiles, more than its yard of {plan.data['rows']}x"
            f'{plan.data["cols"]} has room for. Correct "rows" and "cols", or make the plan again.'
        )
    tiles: list[Tile | Misshapen] = []
    cuts = {}
    for entry in entries:
        if isinstance(entry, Tile):
            tiles.append(entry)
            continue
        number = plan.whole("number", entry.get("number"), 0, _LAST_NUMBER)
        cells = plan.squares("cells", entry.get("cells"), least)
        place = placement_of(cells)
        tiles.append(Tile(number, *place) if place else Misshapen(number, tuple(cells)))
        if entry.get("cut_mm") is not None:
            cuts[id(tiles[-1])] = entry["cut_mm"]
    tiles.sort(key=itemgetter(0))
    return tiles, {index: cuts[id(tile)] for index, tile in enumerate(tiles) if id(tile) in cuts}
