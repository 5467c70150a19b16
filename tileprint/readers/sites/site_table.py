"""One table of a site file, whose errors name the file, the table and the key."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from tileprint.errors import InputError, quoted, suggestion
from tileprint.limits import MAX_TEXT
from tileprint.units import LONGEST_MM, Length, overrun, parse_length


@dataclass(frozen=True)
class SiteTable:
    values: Mapping[str, Any]
    place: str
    """What stands before a key in a message: ``yard.toml: [[block]] 2 "Drain"``."""
    unit: str | None = None
    """The unit of bare numbers."""

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def error(self, fault: str) -> InputError:
        return InputError(f"{self.place}: {fault}")

    def allow(self, known: Collection[str], hints: Mapping[str, str]) -> None:
        """Refuse any other key, as its value would be lost. `hints` has fixes for likely ones."""
        for key in self.values:
            if key not in known:
                fix = hints.get(key) or suggestion(key, known)
                raise self.error(f"{quoted(key)} is not a known key. {fix}")

    def text(self, key: str) -> str:
        """A name, which is empty if it is not given."""
        value = self.values.get(key, "")
        if type(value) not in (str, int):
            raise self.error(f"{key} {quoted(value)} is not text. Put it in quotes.")
        if len(text := str(value).strip()) > MAX_TEXT:
            raise self.error(f"{key} is past the limit of {MAX_TEXT:,} characters. Shorten it.")
        return text

    def length(self, key: str, value: Any) -> Length:
        """A length of zero or more. `key` names it in messages."""
        text = _written(value)
        if text.startswith("-"):
            raise self.error(f"{key} {quoted(value)} is below zero. Leave out the minus.")
        return self._unsigned(key, text, value)

    def size(self, key: str) -> float:
        """A width, a height or a diameter, in millimeters."""
        if not (mm := self.length(key, self.values[key]).mm):
            raise self.error(f"{key} is 0. Give its real length.")
        if mm < 1:
            raise self.error(f"{key} {quoted(self.values[key])} is under 1 mm. Check its unit.")
        return float(mm)

    def coordinate(self, key: str, value: Any) -> Fraction:
        """An x or a y in millimeters, which may be below zero."""
        text = _written(value)
        sign = -1 if text.startswith("-") else 1
        return sign * self._unsigned(key, text[1:] if text[:1] in "+-" else text, value).mm

    def _unsigned(self, key: str, text: str, value: Any) -> Length:
        is_bare = parse_length(text) is None and not any(map(str.isalpha, text))
        length = parse_length(text + (self.unit or "mm") * is_bare)
        if length is None:
            raise self.error(
                f"{key} {quoted(value)} is not a length. Write a number and mm, cm, m, in, ft or "
                'yd, as in "6.2m" or "18ft 6in", with no comma between thousands.'
            )
        if length.mm and is_bare and not self.unit:
            raise self.error(
                f'{key} {quoted(value)} has no unit. Add one, as in "{text}m" or "{text}mm", or '
                'give one for all bare numbers at the top of the file: unit = "m".'
            )
        if length.mm > LONGEST_MM:
            raise self.error(f"{key} {quoted(value)} is longer than any yard. Check its unit.")
        if fault := overrun(length):
            raise self.error(f"{key} {quoted(value)} {fault}. If that is right, write it so.")
        return length


def _written(value: Any) -> str:
    """A value as text, or none for what cannot be a length."""
    if isinstance(value, str):
        return value.strip().replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
    if type(value) in (int, float) and abs(value) < 10**9:
        return format(Decimal(str(round(value, 9) + 0)), "f")
    return ""
