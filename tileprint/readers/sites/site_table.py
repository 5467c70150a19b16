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
    """The keys under one heading of a site file, or those above the first heading."""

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
        """Refuse a key that is not `known`. `hints` has the fixes for the likely wrong keys."""
        for key in self.values:
            if key not in known:
                fix = hints.get(key) or suggestion(key, known)
                raise self.error(f"{quoted(key)} is not a known key. {fix}")

    def text(self, key: str) -> str:
        """Return the text under `key`, which is empty if the key is not given."""
        value = self.values.get(key, "")
        if type(value) not in (str, int):
            raise self.error(f"{key} {quoted(value)} is not text. Put it in quotes.")
        if len(text := str(value).strip()) > MAX_TEXT:
            raise self.error(f"{key} is past the limit of {MAX_TEXT:,} characters. Shorten it.")
        return text

    def length(self, key: str, value: Any) -> Length:
        """Return `value` as a length of zero or more. Messages call it `key`."""
        text = _written(value)
        if text.startswith("-"):
            raise self.error(f"{key} {quoted(value)} is below zero. Leave out the minus.")
        if (length := self._unsigned(key, text, value)).mm > LONGEST_MM:
            raise self.error(f"{key} {quoted(value)} is longer than any yard. Check its unit.")
        return length

    def size(self, key: str, value: Any) -> float:
        """Return a length of 1 mm or more, such as a width or a diameter, in millimeters."""
        if not (mm := self.length(key, value).mm):
            raise self.error(f"{key} is 0. Give its real length.")
        if mm < 1:
            raise self.error(f"{key} {quoted(value)} is under 1 mm. Check its unit.")
        return float(mm)

    def signed_length(self, key: str, value: Any) -> float:
        """Return the millimeters in a length that may be below zero, or as long as a map's."""
        text = _written(value)
        sign, digits = -1 if text.startswith("-") else 1, text[1:] if text[:1] in "+-" else text
        if self.unit and type(value) in (int, float) and text:  # It may have too many digits.
            return sign * float(Fraction(digits) * self.length("unit", 1).mm)
        return sign * float(self._unsigned(key, digits, value).mm)

    def _unsigned(self, key: str, text: str, value: Any) -> Length:
        is_bare = parse_length(text) is None and not any(map(str.isalpha, text))
        length = parse_length(text + (self.unit or "mm") if is_bare else text)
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
        if fault := overrun(length):
            raise self.error(f"{key} {quoted(value)} {fault}. If that is right, write it so.")
        return length


def _written(value: Any) -> str:
    """Return a value as the text of a length, which is empty if it cannot be one."""
    if isinstance(value, str):
        return value.strip().replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
    if type(value) in (int, float) and abs(value) < 10**11:
        return format(Decimal(str(round(value, 9) + 0)), "f")
    return ""
