"""Read a saved JSON plan, trusting none of it."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from tileprint.errors import InputError, listed, quoted
from tileprint.limits import MAX_SQUARES, MAX_START
from tileprint.model.checker import Problem, find_problems
from tileprint.model.plan_format import FORMAT, ORDERS, VERSION
from tileprint.model.tile import Piece
from tileprint.model.yard import Square, Yard, square_name
from tileprint.readers.text import read_text
from tileprint.units import Length, parse_length


@dataclass(frozen=True)
class SavedPlan:
    """What a plan file says. It is well formed, but may not be a valid tiling."""

    yard: Yard
    piece: Piece
    order: str
    tiles: list[tuple[int, list[Square]]]
    """Each tile's number and squares, by number."""
    extent: tuple[Length, Length] | None

    def problems(self) -> list[Problem]:
        """Every fault in the tiling and in its numbers."""
        found = list(find_problems(self.yard, self.piece, self.tiles, fillers=True))
        for (before, _), (number, cells) in zip(self.tiles, self.tiles[1:], strict=False):
            if number != before + 1:
                fault = "is used twice" if number == before else f"follows {before}"
                message = f"The tile number {number} {fault}: numbers must run on by one."
                found.append(Problem("numbering", message, tuple(cells)))
        return found


def read_plan(path: Path) -> SavedPlan:
    return parse_plan(read_text(path), str(path))


def parse_plan(text: str, name: str) -> SavedPlan:
    """The plan in JSON text. `name` stands for it in messages."""
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {error.lineno}, column {error.colno}: this is not valid JSON "
            f"({error.msg}). A plan is a file that 'tileprint make -o plan.json' wrote."
        ) from None
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError(f"{name} is not a plan. Save one with 'tileprint make -o plan.json'.")
    return _Fields(data, name).plan()


@dataclass(frozen=True)
class _Fields:
    data: dict[str, Any]
    name: str

    def plan(self) -> SavedPlan:
        version = self._whole("version", self.data.get("version"), 1)
        if version > VERSION:
            raise InputError(
                f"{self.name} is a plan of version {quoted(version)[1:-1]}, and this tileprint "
                f"reads up to version {VERSION}. Upgrade tileprint."
            )
        piece = Piece(self._choice("piece", tuple(Piece)))
        return SavedPlan(
            self._yard(), piece, self._choice("order", ORDERS), self._tiles(), self._extent()
        )

    def _yard(self) -> Yard:
        rows, cols = (self._whole(key, self.data.get(key), 1) for key in ("rows", "cols"))
        if rows * cols > MAX_SQUARES:
            raise InputError(f"{self.name} is past the limit of {MAX_SQUARES:,} squares.")
        statues, blocked, outside = (
            self._squares(key, self.data.get(key, [])) for key in ("statues", "blocked", "outside")
        )
        yard = Yard(rows, cols, tuple(statues), frozenset(blocked), frozenset(outside))
        box = yard.box
        for square, times in Counter(statues + blocked + outside).items():
            if times > 1 or not box.holds(square):
                fault = "listed twice" if times > 1 else "off the yard"
                raise InputError(
                    f"{self.name}: the untiled square {square_name(square)} is {fault}. "
                    "Correct it, or make the plan again."
                )
        return yard

    def _tiles(self) -> list[tuple[int, list[Square]]]:
        tiles = self.data.get("tiles")
        if not isinstance(tiles, list) or not all(isinstance(tile, dict) for tile in tiles):
            self._refuse("tiles", tiles, 'a list of {"number": ..., "cells": ...}')
        return sorted(
            (
                self._whole("number", tile.get("number"), 0, MAX_START + MAX_SQUARES),
                self._squares("cells", tile.get("cells")),
            )
            for tile in tiles
        )

    def _extent(self) -> tuple[Length, Length] | None:
        extent = self.data.get("extent")
        if extent is None:
            return None
        sides = (
            [parse_length(side) for side in extent if isinstance(side, str)]
            if isinstance(extent, list)
            else []
        )
        if len(sides) != 2 or sides[0] is None or sides[1] is None:
            self._refuse("extent", extent, 'two lengths, as in ["4.5m", "6.1m"]')
        return sides[0], sides[1]

    def _choice(self, key: str, choices: tuple[str, ...]) -> str:
        value = self.data.get(key, choices[0])
        name = value.strip().lower() if isinstance(value, str) else ""
        if name not in choices:
            self._refuse(key, value, listed(choices))
        return name

    def _whole(self, key: str, value: Any, least: int, most: float = float("inf")) -> int:
        if type(value) is float and value.is_integer():
            value = int(value)
        if type(value) is not int or not least <= value <= most:
            self._refuse(key, value, f"a whole number, {least} or more, of ordinary size")
        return value

    def _squares(self, key: str, value: Any) -> list[Square]:
        if not isinstance(value, list) or not all(type(s) is list and len(s) == 2 for s in value):
            self._refuse(key, value, "a list of [row, col]")
        whole = self._whole
        return [(whole(key, r, 0, MAX_SQUARES), whole(key, c, 0, MAX_SQUARES)) for r, c in value]

    def _refuse(self, key: str, value: Any, wanted: str) -> NoReturn:
        kind = "the text " if isinstance(value, str) else ""
        found = "is missing" if value is None else f"has {kind}{quoted(value)}"
        raise InputError(f'{self.name}: "{key}" {found}. It must be {wanted}.')
