"""Real lengths, held exactly, and written in the system that the user gave them in."""

import re
from dataclasses import dataclass
from fractions import Fraction
from math import floor

INCH = Fraction(254, 10)
FOOT = 12 * INCH
NO_BREAK = "\u00a0"
"""Holds a length together while text is wrapped."""

_LEAST_FEET = 3
"""A shorter length is read in inches alone."""
_METRIC = {"mm": 1, "cm": 10, "m": 1000}
_DECIMAL = r"\d{1,9}(?:\.\d{0,9})?|\.\d{1,9}"
_METRIC_LENGTH = re.compile(rf"({_DECIMAL}) ?(mm|cm|m)")
_IMPERIAL_LENGTH = re.compile(
    rf"(?:(?P<feet>{_DECIMAL}) ?(?:ft|feet|foot|['′’])[ -]?)?"
    rf"(?:(?:(?P<inches>{_DECIMAL})|"
    r"(?:(?P<whole>\d{1,9})[ -])?(?P<part>\d{1,3}/[1-9]\d{0,2}))"
    r" ?(?:in|inch|inches|[\"″”]))?"
)
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d{1,2}(?!\d))")
"""Three digits after a comma could be thousands, so that form is refused."""


@dataclass(frozen=True)
class Length:
    """A length, and a way to write it that needs no quotes in a shell."""

    mm: Fraction
    imperial: bool
    text: str


def parse_length(text: str) -> Length | None:
    """A length such as ``250mm``, ``1ft6in`` or ``1/8in``, or None if the text is not one."""
    text = _DECIMAL_COMMA.sub(".", " ".join(text.lower().split()))
    if metric := _METRIC_LENGTH.fullmatch(text):
        return Length(Fraction(metric[1]) * _METRIC[metric[2]], False, text.replace(" ", ""))
    if text and (imperial := _IMPERIAL_LENGTH.fullmatch(text)):
        feet, *inches = (Fraction(part or 0) for part in imperial.groups())
        inch_text = "-".join(filter(None, imperial.groups()[1:]))
        parts = ((imperial["feet"], "ft"), (inch_text, "in"))
        plain = "".join(number + unit for number, unit in parts if number)
        return Length(feet * FOOT + sum(inches) * INCH, True, plain)
    return None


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


def tape_length(mm: Fraction | float, imperial: bool) -> str:
    """A length as a tape reads it: ``6 200`` millimeters, ``18'-6 1/8"``, or short, ``23 7/8"``."""
    if not imperial:
        return _grouped(str(floor(round(float(mm), 3) + 0.5)))
    total = Fraction(round(mm / INCH * 16), 16)
    feet, inches = divmod(total, 12) if total >= _LEAST_FEET * 12 else (0, total)
    whole, part = divmod(inches, 1)
    words = [str(whole)] * bool(whole or feet or not part) + [str(part)] * bool(part)
    return (f"{feet}'-" if feet else "") + NO_BREAK.join(words) + '"'


def format_area(square_mm: Fraction, imperial: bool) -> str:
    """An area in square meters or square feet."""
    area, unit = (square_mm / FOOT**2, "ft²") if imperial else (square_mm / 10**6, "m²")
    places = 1 if area >= 10 else 2 if area >= 1 else 4
    return f"{_grouped(decimal(area, places))}{NO_BREAK}{unit}"


def _grouped(number: str) -> str:
    whole, point, part = number.partition(".")
    return f"{int(whole):,}".replace(",", NO_BREAK) + point + part
