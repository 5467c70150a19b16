"""The options as Python keywords, for type checkers and editors. A test keeps them in step."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import TypedDict

StrPath = str | PathLike[str]
_Square = str | tuple[int, int]
_Box = str | tuple[int, int, int, int]


class YardKeywords(TypedDict, total=False):
    k: int | None
    size: int | str | tuple[int, int] | None
    map: StrPath | None
    plan: StrPath | None
    statue: _Square | Sequence[_Square] | None
    seed: int | None
    block: _Box | Sequence[_Box] | None
    piece: str | None
    fillers: bool
    effort: float | None
    encoding: str | None
    cell: str | None


class LookKeywords(YardKeywords, total=False):
    layout: str | None
    theme: StrPath | None
    color_by: str | None
    labels: str | None
    order: str | None
    start: int | None
    paper: str | None
    landscape: bool
    dpi: float | None
    width: int | None
    window: _Box | None
    title: str | None
    note: str | Sequence[str] | None
    field: str | Sequence[str] | Mapping[str, str] | None
    wording: StrPath | None
    no_legend: bool
    legend: bool
    no_rulers: bool
    rulers: bool
    transparent: bool
    font: StrPath | None


class Keywords(LookKeywords, total=False):
    site: StrPath | None
    cuts: bool
    gap: str | None
    pattern: str | None
    joint: str | None
    spare: float | str | None
    per_box: int | None
    scale: str | None
