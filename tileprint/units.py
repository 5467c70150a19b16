"""Real lengths, held exactly, and written in the system that the user gave them in."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import floor

INCH = Fraction(254, 10)
FOOT = 12 * INCH
LONGEST_MM = 10**8
"""No yard is longer."""
NO_BREAK = "\u00a0"
"""Holds a length together while text is wrapped."""

_METRIC = {"m": 1000, "cm": 10, "mm": 1}
_IMPERIAL = {"yd": 3 * FOOT, "ft": FOOT, "in": INCH}
_UNITS: dict[str, int | Fraction] = {**_METRIC, **_IMPERIAL}
_SPELLINGS = {
    "mm": "millimet(?:er|re)s?",
    "cm": "centimet(?:er|re)s?",
    "m": "met(?:er|re)s?",
    "yd": r"yards?|yds?\.?",
    "in": r"inch(?:es)?|ins?\.?|[\"″”“]|['′’‘]{2}",
    "ft": r"feet|foot|ft\.?|['′’‘]",
}
_DECIMAL = r"\d{1,9}(?:\.\d{0,9})?|\.\d{1,9}"
_AMOUNT = rf"{_DECIMAL}|(?:\d{{1,9}}[ -])?\d{{1,3}}/[1-9]\d{{0,2}}"
_SPACED = r"\d{1,3}(?: \d{3}){1,2}"
_METRIC_LENGTH = re.compile(rf"({_DECIMAL}|{_SPACED}) ?(mm|cm|m)")
_METRIC_PARTS = re.compile(
    rf"(?:(\d{{1,9}}) ?m(?!m) ?)?(?:({_DECIMAL}) ?cm ?)?(?:({_DECIMAL}) ?mm)?"
)
_BARE_CENTIMETERS = re.compile(r"(\d ?m ?\d\d)$")
"""``2m50``. With one digit, it could be 2.5 or 2.05 meters."""
_IMPERIAL_LENGTH = re.compile(
    rf"(?:({_AMOUNT}) ?yd ?)?(?:({_AMOUNT}) ?ft ?(?:- ?)?)?(?:({_AMOUNT}) ?in)?"
)
_BARE_INCHES = re.compile(r"(ft[ -]*\d[\d ./-]*)$")
_FRACTION_SIGN = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞⁰¹²³⁴-⁹])")
_BY = re.compile(r"\s*[x×*]\s*", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d{1,2}(?!\d))")
"""Three digits after a comma could be thousands, so that form is refused."""


@dataclass(frozen=True)
class Length:
    """A length, and a way to write it that needs no quotes in a shell."""

    mm: Fraction
    imperial: bool
    text: str


def parse_length(text: str) -> Length | None:
    """A length such as ``250mm``, ``3m 20cm``, ``1ft6in``, ``6'1`` or ``12⅛"``, else None."""
    text = _plainly(text)
    if metric := _METRIC_LENGTH.fullmatch(text):
        number = metric[1].replace(" ", "")
        return Length(Fraction(number) * _METRIC[metric[2]], False, number + metric[2])
    if not (parts := _parts(text)):
        return None
    mm = sum(_millimeters(amount, unit) for unit, amount in parts.items())
    written = "".join(amount + unit for unit, amount in parts.items())
    return Length(Fraction(mm), parts.keys() <= _IMPERIAL.keys(), written)


def overrun(length: Length) -> str:
    """What is odd about a length such as ``12ft 16in``, or nothing if it is as a tape reads it."""
    parts = _parts(length.text)
    for larger, unit in pairwise(parts):
        if _millimeters(parts[unit], unit) >= _UNITS[larger]:
            total = format_length(length.mm, length.imperial)
            return f"has {parts[unit]}{unit}, which is 1{larger} or more, so it comes to {total}"
    return ""


def _parts(text: str) -> dict[str, str]:
    """The amount of each unit in a plainly written length, from the largest unit."""
    if found := _METRIC_PARTS.fullmatch(_BARE_CENTIMETERS.sub(r"\1cm", text)):
        amounts = zip(_METRIC, found.groups(), strict=True)
    elif found := _IMPERIAL_LENGTH.fullmatch(_BARE_INCHES.sub(r"\1in", text)):
        amounts = zip(_IMPERIAL, found.groups(), strict=True)
    else:
        return {}
    return {unit: amount.replace(" ", "-") for unit, amount in amounts if amount}


def _millimeters(amount: str, unit: str) -> Fraction:
    return sum(map(Fraction, amount.split("-")), Fraction(0)) * _UNITS[unit]


def split_sides(text: str) -> tuple[str, str]:
    """The sides of ``AxB``. The first may borrow the second's unit, and one stands for both."""
    sides = _BY.split(text, maxsplit=1)
    return with_unit_of(sides[0], sides[-1]), sides[-1]


def with_unit_of(text: str, other: str) -> str:
    """A bare number with the unit of a length beside it. Any other text stays as it is."""
    unit = re.fullmatch(r"[\d. /-]+([a-z]+)", _plainly(other))
    return text + unit[1] if unit and not parse_length(text) else text


def _plainly(text: str) -> str:
    """A length with short names for its units, and plain digits, spaces and points."""
    text = text.lower()
    for unit, spellings in _SPELLINGS.items():
        text = re.sub(rf"(?<![a-z])(?:{spellings})(?![a-z])", unit, text)
    # The space keeps 12⅛ from turning into 121/8.
    text = unicodedata.normalize("NFKC", _FRACTION_SIGN.sub(" ", text))
    return _DECIMAL_COMMA.sub(".", " ".join(text.replace("\N{FRACTION SLASH}", "/").split()))


def decimal(value: Fraction | float, places: int) -> str:
    """A number with at most `places` decimals, and no trailing zeros."""
    whole, part = divmod(round(Fraction(value) * 10**places), 10**places)
    return f"{whole}.{part:0{places}}".rstrip("0").rstrip(".")


def format_length(mm: Fraction, imperial: bool) -> str:
    """A length as a drawing gives it: ``8 000 mm`` or ``26 ft 8 1/2 in``."""
    if not imperial:
        return f"{_grouped(decimal(mm, 2))}{NO_BREAK}mm"
    exact = mm / INCH
    is_round = 64 % exact.denominator == 0 or 1000 % exact.denominator == 0
    feet, inches = divmod(exact if is_round else Fraction(round(exact * 16), 16), 12)
    words = [] if is_round else ["≈"]  # Only a mix of systems gives what no tape shows.
    words += [_grouped(str(feet)), "ft"] if feet else []
    if inches or not feet:
        whole, part = divmod(inches, 1)
        if part and 64 % part.denominator == 0:
            words += [str(whole), str(part), "in"] if whole else [str(part), "in"]
        else:
            words += [decimal(inches, 3), "in"]
    return NO_BREAK.join(words)


def tape_length(mm: Fraction | float, imperial: bool, feet: bool = True, parts: int = 16) -> str:
    """Write a length as a tape reads it: ``6 200`` millimeters, or ``18' 6-1/8"``.

    An inch has that many `parts`. Without `feet`, the same length is ``222-1/8"``. A hyphen always
    joins inches to their fraction: with a space, ``1 1/16"`` reads as ``11/16"``.
    """
    if not imperial:
        return _grouped(str(floor(round(float(mm), 3) + 0.5)))
    total = Fraction(round(mm / INCH * parts), parts)
    whole_feet, inches = divmod(abs(total), 12) if feet else (0, abs(total))
    whole, part = divmod(inches, 1)
    words = f"{whole}-{part}" if part and (whole or whole_feet) else str(part or whole)
    sign = "-" if total < 0 else ""
    return f"{sign}{whole_feet}'{NO_BREAK}{words}\"" if whole_feet else f'{sign}{words}"'


def format_area(square_mm: Fraction, imperial: bool) -> str:
    """An area in square meters or square feet."""
    area, unit = (square_mm / FOOT**2, "ft²") if imperial else (square_mm / 10**6, "m²")
    places = 1 if area >= 10 else 2 if area >= 0.1 else 4
    return f"{_grouped(decimal(area, places))}{NO_BREAK}{unit}"


def format_run(mm: Fraction | float, imperial: bool) -> str:
    """A length in meters or feet, as grout and edging are bought."""
    unit, name = (FOOT, "ft") if imperial else (1000, "m")
    return f"{_grouped(decimal(mm / unit, 1))}{NO_BREAK}{name}"


def _grouped(number: str) -> str:
    whole, point, part = number.partition(".")
    return f"{int(whole):,}".replace(",", NO_BREAK) + point + part
