"""The options as Python keywords, for type checkers and editors. A test keeps them in step."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypedDict

StrPath = str | PathLike[str]
_Square = str | tuple[int, int]
_Box = str | tuple[int, int, int, int]
_Numbers = int | str | Collection[int]


class YardKeywords(TypedDict, total=False):
    k: int | None
    size: int | str | tuple[int, int] | None
    map: StrPath | Sequence[str] | None
    plan: StrPath | Mapping[str, Any] | Iterable[Iterable[object]] | None
    statue: _Square | Sequence[_Square] | None
    seed: int | None
    block: _Box | Sequence[_Box] | None
    piece: Literal["tromino", "domino"] | None
    fillers: bool
    effort: float | None
    encoding: str | None
    cell: str | None


class LookKeywords(YardKeywords, total=False):
    layout: Literal["sheet", "figure"] | None
    theme: StrPath | None
    color_by: Literal["orientation", "contrast", "level", "number", "cut", "none"] | None
    labels: Literal["numbers", "letters", "none"] | None
    order: Literal["recursive", "center-first", "rows"] | None
    start: int | None
    paper: str | None
    landscape: bool
    dpi: float | None
    width: int | str | None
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
    font: StrPath | Sequence[StrPath] | None


class Keywords(LookKeywords, total=False):
    site: StrPath | None
    cuts: bool
    gap: str | None
    pattern: Literal["recursive", "bricks", "stairs"] | None
    keep: _Numbers | None
    tiles: _Numbers | None
    highlight: _Numbers | None
    mark: _Square | _Box | Sequence[_Square | _Box] | None
    shade: Literal["chessboard", "quadrants"] | None
    grid: bool
    joint: str | None
    spare: float | str | None
    per_box: int | None
    scale: str | None
