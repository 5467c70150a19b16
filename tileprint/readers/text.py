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
            return re.sub(r"\r+\n|\r", "\n", text.lstrip("\ufeff").rstrip(_END_OF_FILE_MARK))
    raise InputError(f"{path} is not a text file. Save it as plain text, in UTF-8.")


def read_toml(path: Path) -> dict[str, Any]:
    """A TOML file's tables."""
    import tomllib

    try:
        return tomllib.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    if b"\0" in data:  # UTF-16 with no mark: the zeros are the high bytes of ASCII characters.
        return ("utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be",)
    return ("utf-8", "cp1252")
