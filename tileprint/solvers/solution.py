"""The answer that every solver gives."""

from dataclasses import dataclass

from tileprint.model.tiling import Tiling
from tileprint.solvers.reasons import Reason


@dataclass(frozen=True)
class Solution:
    """Whether a yard can be tiled, why, and how."""

    tileable: bool | None
    """True if a perfect tiling exists, False if it is proven not to, None if undecided."""
    why: Reason
    tiling: Tiling | None
    """The perfect tiling or, where fillers are allowed, the one with the fewest found."""
    fillers: int | None
    """The fillers in `tiling`, or None without one."""
    fillers_proven: bool
    """Whether no tiling has fewer fillers."""

    @property
    def reason_code(self) -> str:
        return self.why.code

    @property
    def reason(self) -> str:
        return self.why.text
