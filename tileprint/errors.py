"""What tileprint raises, and helpers that keep its messages alike.

A message is a sentence or two: the value, its place, and the fix.
"""

from collections.abc import Iterable

_LONGEST_QUOTE = 60


class TileprintError(Exception):
    """The base of every error that tileprint raises."""


class InputError(TileprintError):
    """An option or a file is wrong, or is past a limit."""


class NoTilingError(TileprintError):
    """The yard is proven to have no tiling."""


class UndecidedError(TileprintError):
    """The search used up its effort with neither a tiling nor a proof that none exists."""


class OutputError(TileprintError):
    """A file could not be rendered or written."""


class TileprintWarning(UserWarning):
    """The work was done, but may not be what was wanted."""


def quoted(value: object) -> str:
    """A user's value, made short and printable for a message."""
    try:
        text = str(value)
    except (ValueError, RecursionError):  # A number or a nesting too large for Python to print.
        text = "..."
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "..."
    return "'" + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text) + "'"


def listed(names: Iterable[object], last: str = "or") -> str:
    """Names as a phrase: ``a, b or c``."""
    *most, final = map(str, names)
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, noun: str) -> str:
    """A count with its noun: ``1 tile``, ``1,365 tiles``."""
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def suggestion(name: str, known: Iterable[str]) -> str:
    """The fix for an unknown name: the nearest known one, else all of them."""
    from difflib import get_close_matches

    names = list(known)
    nearest = get_close_matches(name[:_LONGEST_QUOTE], names, n=1)
    return f"Did you mean '{nearest[0]}'?" if nearest else f"Use {listed(names)}."
