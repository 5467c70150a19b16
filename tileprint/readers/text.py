"""Read a user's file as text, whichever way an editor or a spreadsheet saved it."""

import codecs
import re
from pathlib import Path
from typing import Any

from tileprint.errors import InputError
from tileprint.limits import MAX_FILE_BYTES

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_END_OF_FILE_MARK = "\x1a"
_FENCE = re.compile(r"```\w*(?=\n)")
_MAX_TOML_LENGTH = 8 << 20
"""tomllib reads only a few megabytes a second."""
_ENDLESS_KEY = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){64}"""
)
"""tomllib's time and memory grow as the square of a dotted key's length."""


def read_bytes(path: Path) -> bytes:
    """A file's contents, up to the limit on input files."""
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a file.")
        too_large = path.stat().st_size > MAX_FILE_BYTES
        if not too_large:
            with path.open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)  # A pipe has no size to go by.
    except FileNotFoundError:
        raise InputError(f"{path} does not exist. Check the name and the folder.") from None
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    if too_large or len(data) > MAX_FILE_BYTES:
        raise InputError(
            f"{path} is past the limit of {MAX_FILE_BYTES >> 20} MB for an input file. "
            "Split it, or use a smaller one."
        )
    return data


def read_text(path: Path) -> str:
    """A file's text, with every line ending as ``\\n``."""
    return decode(read_bytes(path), path)


def decode(data: bytes, path: Path) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with every line ending as ``\\n``."""
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            text = text.lstrip("\ufeff").rstrip(_END_OF_FILE_MARK)
            return _unfenced(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"))
    raise InputError(f"{path} is not a text file. Save it as plain text, in UTF-8.")


def read_toml(path: Path) -> dict[str, Any]:
    """A TOML file's tables."""
    return parse_toml(read_text(path), path)


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    """The tables in a TOML file's text."""
    import tomllib

    if len(text) > _MAX_TOML_LENGTH:
        raise InputError(
            f"{path} is past the limit of {_MAX_TOML_LENGTH >> 20} MB for a TOML file. Split it."
        )
    if _ENDLESS_KEY.search(text):
        raise InputError(f"{path} has a key with too many dots. Use plain keys.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None


def _unfenced(text: str) -> str:
    """Text less the code fence that it was copied with. Its lines keep their numbers."""
    opening = _FENCE.match(text)
    if opening and text.rstrip().endswith("\n```"):
        return text[opening.end() :].rstrip().removesuffix("```")
    return text


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    if 20 * data.count(0) > len(data):  # UTF-16 with no mark: ASCII characters' high bytes.
        return ("utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be",)
    return ("utf-8", "cp1252")
