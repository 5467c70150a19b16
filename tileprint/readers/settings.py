"""Read what themes and wordings have in common: TOML that sets only the keys that it changes."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from tileprint.errors import InputError, listed, quoted, suggestion


def dotted(tables: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, table in tables.items():
        if isinstance(table, dict):
            yield from ((f"{name}.{key}", value) for key, value in table.items())
        else:
            yield name, table


def changes(
    tables: Mapping[str, Any], known: Mapping[str, Any], path: Path | str
) -> Iterator[tuple[str, Any]]:
    for key, value in dotted(tables):
        if key not in known:
            raise InputError(f"{path}: {quoted(key)} is not a known key. {_fix_for(key, known)}")
        yield key, value


def _fix_for(key: str, known: Mapping[str, Any]) -> str:
    table, _, name = key.rpartition(".")
    tables = dict.fromkeys(each.partition(".")[0] for each in known)
    if table in tables:
        return suggestion(
            name, (each.partition(".")[2] for each in known if each.startswith(f"{table}."))
        )
    if homes := [each.partition(".")[0] for each in known if each.endswith(f".{name}")]:
        return f"It belongs under {listed(f'[{home}]' for home in homes)}."
    return f"Keys go under {listed(f'[{each}]' for each in tables)}."
