"""What the solvers answer."""

from dataclasses import dataclass

from tileprint.model.tiling import Tiling


@dataclass(frozen=True)
class Solution:
    """Whether a yard can be tiled, why, and how."""

    tileable: bool | None
    """True if a perfect tiling exists, False if it is proven not to, None if undecided."""
    reason_code: str
    """Stable, for scripts: ``tiled``, ``area-remainder``, ``undecided`` and so on."""
    reason: str
    """A sentence or two that a person can act on."""
    tiling: Tiling | None
    """The perfect tiling or, where fillers are allowed, the one with the fewest found."""
    fillers: int | None
    """The fillers in `tiling`, or None without one."""
    fillers_proven: bool
    """Whether no tiling has fewer fillers."""
