"""The colors of a drawing. ``templates/themes/light.toml`` explains each color."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Theme:
    background: str
    ink: str
    muted: str
    rule: str
    accent: str
    palette: tuple[str, ...]
    heat: tuple[str, ...]
    plain: str
    filler: str
    whole: str
    cut: str
    line: str
    label: str
    statue_fill: str
    statue_mark: str
    blocked_fill: str
    blocked_hatch: str
    follows_page: bool = False
    """Whether the figure stands on a web page whose color is not known, as with ``auto``."""
