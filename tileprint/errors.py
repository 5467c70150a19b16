"""What tileprint raises, and helpers that keep its messages alike.

A message is a sentence or two: the value, its place, and the fix. It names options by their flags,
as in ``--per-page 3``. Outside the command line, errors and warnings turn those into keywords.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

_LONGEST_QUOTE = 60
_FLAG = re.compile(r"(?<![^\s(])(?:--([a-z]+(?:-[a-z]+)*)|-o)(?=[.,:;?)]*(?:\s|$))")
# These patterns are left uncompiled, since only an error or a warning needs them.
_VALUE = (
    r" (?:(?P<bare>'|[A-Z]+\b|\d+(?:\.\d+)?(?=[.,;)]*(?:\s|$)))|(?P<text>\d\S*\w"
    r"|(?:all|blend|border|call|center|contrast|cut|domino|figure|level|none|number|orientation"
    r"|random|rows|sheet|tile|tromino)(?:-first)?\b))"
)
"""Matches the text after a flag when that text is the flag's value, and not more sentence."""
_EXAMPLE = r"as in (?:--\S+ (?:\"[^\"]*\"|\S*[^\s.]) )*$"
_ANY_VALUE = r' (?:(?P<bare>")|(?P<text>\w(?:\S*\w)?))'
"""Matches the value after a flag in an example ("as in --flag x"), where any word is a value."""
_LITERAL = r"""\d+|'[^']*'|"[^"]*\""""
_REPEATED = rf"\b(\w+)=(?:{_LITERAL})(?: \1=(?:{_LITERAL}))+"
_SWITCHES = (
    "count",
    "cutouts",
    "cuts",
    "fillers",
    "grid",
    "landscape",
    "overlay",
    "statue_map",
    "strict",
    "tree",
)
"""The switches that messages advise. In Python they read ``name=True``, other options ``name=``."""
_COMMAND = r"'tileprint [^']*'"


@dataclass
class Phrasing:
    """Whether this process's messages name options by flag or by keyword. Workers copy it."""

    flags: bool = False
    verbatim: set[str] = field(default_factory=set)
    """The user's own texts that hold something like a flag, which messages must not reword."""


phrasing = Phrasing()


def keep_verbatim(text: str) -> str:
    """Mark `text` as the user's own, which no message may reword."""
    if _FLAG.search(text):
        phrasing.verbatim.add(text)
    return text


def phrased(message: str) -> str:
    """Return a message worded for the caller: in Python, ``--per-page 3`` is ``per_page=3``."""
    if phrasing.flags:
        return message
    kept = [_COMMAND, *map(re.escape, sorted(phrasing.verbatim, key=len, reverse=True))]
    own = [range(*match.span()) for match in re.finditer("|".join(kept), message)]
    for flag in reversed(list(_FLAG.finditer(message))):
        if not any(flag.start() in span for span in own):
            name, rest = (flag[1] or "output").replace("-", "_"), message[flag.end() :]
            is_example = re.search(_EXAMPLE, message[: flag.start()])
            if value := re.match(_VALUE, rest) or (is_example and re.match(_ANY_VALUE, rest)):
                rest = (value["bare"] or repr(value["text"])) + rest[value.end() :]
            is_advised = name in _SWITCHES and not rest.startswith("'")
            keyword = f"{name}=True" if is_advised else f"{name}="
            message = message[: flag.start()] + keyword + rest
    return re.sub(_REPEATED, _as_list, message)


def _as_list(repeated: re.Match[str]) -> str:
    values = re.findall(f"=({_LITERAL})", repeated[0])
    return f"{repeated[1]}=[{', '.join(values)}]"


class _Phrased(Exception):
    def __init__(self, *args: object) -> None:
        super().__init__(*(phrased(arg) if isinstance(arg, str) else arg for arg in args))


class TileprintError(_Phrased):
    """The base of every error that tileprint raises."""


class InputError(TileprintError):
    """An option or a file is wrong, or is past a limit."""


class NoTilingError(TileprintError):
    """The yard is proven to have no tiling."""


class UndecidedError(TileprintError):
    """The search used up its effort with neither a tiling nor a proof that none exists."""


class OutputError(TileprintError):
    """A file could not be rendered or written."""


class TileprintWarning(_Phrased, UserWarning):
    """The work was done, but may not be what was wanted."""


def quoted(value: object) -> str:
    """Return a user's value, made short and printable for a message."""
    try:
        text = str(value)
    except (ValueError, RecursionError):  # A number or a nesting too large for Python to print.
        text = "..."
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "..."
    text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    return keep_verbatim(f"'{text}'")


def listed(names: Iterable[object], last: str = "or", most: int | None = None) -> str:
    """Return names as a phrase, ``a, b or c``. After the first `most`, the rest are counted."""
    words = list(map(str, names))
    if most and len(words) > most:
        words[most:] = [f"{len(words) - most:,} more"]
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(count: int, noun: str) -> str:
    """Return a count with its noun: ``1 tile``, ``1,365 tiles``."""
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def suggestion(name: str, known: Iterable[str]) -> str:
    """Return advice on an unknown name: the nearest known name, or else a list of them all."""
    from difflib import get_close_matches

    names = list(known)
    nearest = get_close_matches(name[:_LONGEST_QUOTE], names, n=1)
    return f"Did you mean '{nearest[0]}'?" if nearest else f"Use {listed(names)}."
