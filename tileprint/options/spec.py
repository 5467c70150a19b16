"""The kinds of entry in the table of options."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from tileprint.options import values


@dataclass(frozen=True)
class Spec:
    """How one option is written and read."""

    group: str
    metavar: str
    parse: Callable[[object], Any]
    help: str
    repeats: bool = False

    @property
    def is_flag(self) -> bool:
        return self.parse is values.flag


def one(group: str, metavar: str, parse: Callable[[object], Any], help: str) -> Any:
    return field(default=None, metadata={"spec": Spec(group, metavar, parse, help)})


def many(group: str, metavar: str, parse: Callable[[object], Any], help: str) -> Any:
    return field(default=(), metadata={"spec": Spec(group, metavar, parse, help, repeats=True)})


def flag(group: str, help: str) -> Any:
    return field(default=False, metadata={"spec": Spec(group, "", values.flag, help)})


def choice(group: str, names: tuple[str, ...], help: str) -> Any:
    return one(group, "NAME", values.choice(*names), f"{help}: {', '.join(names)}.")
