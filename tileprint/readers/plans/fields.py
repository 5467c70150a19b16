"""One object of a JSON plan, whose values are checked as they are read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NoReturn

from tileprint.errors import InputError, listed, quoted
from tileprint.limits import MAX_SQUARES
from tileprint.model.yard import Square
from tileprint.units import LONGEST_MM

LISTS = (list, tuple)


@dataclass(frozen=True)
class Fields:
    data: Mapping[str, Any]
    name: str
    """What messages call this object: the name of the plan, and the place in the plan."""

    def inner(self, key: str, value: Any, place: str = "") -> "Fields":
        if not isinstance(value, Mapping):
            self.refuse(key, value, "an object, in braces")
        return Fields(value, f"{self.name}, {place or key}")

    def items(self, key: str, wanted: str) -> Sequence[Any]:
        """Return the list under `key`, or an empty one if the key is missing."""
        if not isinstance(value := self.data.get(key, []), LISTS):
            self.refuse(key, value, wanted)
        return value

    def choice(self, key: str, choices: tuple[str, ...]) -> str:
        value = self.data.get(key, choices[0])
        name = value.strip().lower() if isinstance(value, str) else ""
        if name not in choices:
            self.refuse(key, value, listed(choices))
        return name

    def whole(self, key: str, value: Any, least: int, most: float = float("inf")) -> int:
        if type(value) is float and value.is_integer():
            value = int(value)
        if type(value) is not int or not least <= value <= most:
            sign = "" if least < 0 else f", {least} or more,"
            self.refuse(key, value, f"a whole number{sign} of ordinary size")
        return value

    def number(self, key: str, value: Any, most: float = 4 * LONGEST_MM) -> float:
        if type(value) not in (int, float) or not abs(value) <= most:
            self.refuse(key, value, "a number of ordinary size")
        return float(value)

    def squares(self, key: str, value: Any, least: int = 0) -> list[Square]:
        whole, most = self.whole, MAX_SQUARES
        pairs = self._pairs(key, value, "a list of [row, col]")
        return [(whole(key, row, least, most), whole(key, col, least, most)) for row, col in pairs]

    def points(self, key: str, value: Any) -> tuple[tuple[float, float], ...]:
        pairs = self._pairs(key, value, "a list of [x, y]")
        return tuple([(self.number(key, x), self.number(key, y)) for x, y in pairs])

    def point(self, key: str, most: float = 4 * LONGEST_MM) -> tuple[float, float]:
        """Return the [x, y] under `key`. Neither number may be farther from 0 than `most`."""
        value = self.data.get(key)
        if not isinstance(value, LISTS) or len(value) != 2:
            self.refuse(key, value, "[x, y]")
        return self.number(key, value[0], most), self.number(key, value[1], most)

    def refuse(self, key: str, value: Any, wanted: str) -> NoReturn:
        kind = "the text " if isinstance(value, str) else ""
        shown = value[:20] if isinstance(value, LISTS) else value
        found = "is missing" if value is None else f"has {kind}{quoted(shown)}"
        raise InputError(f'{self.name}: "{key}" {found}. It must be {wanted}.')

    def _pairs(self, key: str, value: Any, wanted: str) -> Sequence[Sequence[Any]]:
        if not isinstance(value, LISTS) or not all(type(v) in LISTS and len(v) == 2 for v in value):
            self.refuse(key, value, wanted)
        return value
