"""What a drawing is of: a tiling, the part to show, the real sizes, and the look."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from tileprint.drawing.pen import Pen
from tileprint.model.labels import labeler
from tileprint.model.sizes import Sizes, Supply
from tileprint.model.tile import TileShape
from tileprint.model.tiling import Tiling
from tileprint.model.yard import Box, Yard
from tileprint.sheets.picture.coloring import Coloring, coloring_for
from tileprint.sheets.picture.look import Look

_WIDER, _BEARINGS = 1.28, 0.13
"""DejaVu Sans, the widest font that viewers of SVG commonly fall back to: how much wider its
digits are, and how many ems of a number are blank at its two ends."""
_LEAST_BARE_PITCH = 1.0
_AIRY_PITCH = 3.6
_PITCH_PER_CAP = 1.6
_FILLER_PADDING = 0.1
_LARGEST_LABEL = 5.0


def label_room(ems: float) -> float:
    """The room for a label of that width, whatever font a viewer sets it in."""
    return max(ems, ems * _WIDER - _BEARINGS)


@dataclass(frozen=True, eq=False)
class StyledPlan:
    tiling: Tiling
    look: Look
    box: Box
    """The window, or the whole yard."""
    command: str = ""
    sizes: Sizes | None = None
    supply: Supply = field(default_factory=Supply)
    scale: Fraction | None = None
    """The N of 1:N, if the user chose it."""
    fillers_proven: bool | None = None
    """Whether no plan has fewer fillers. None if nobody searched."""

    @property
    def yard(self) -> Yard:
        return self.tiling.yard

    @property
    def is_window(self) -> bool:
        return self.box != self.yard.box

    @cached_property
    def fillers(self) -> int:
        return self.tiling.counts()[TileShape.FILLER]

    @cached_property
    def whole_tiles(self) -> int:
        """The tiles that are not fillers."""
        return len(self.tiling) - self.fillers

    @cached_property
    def coloring(self) -> Coloring:
        return coloring_for(self.tiling, self.look)

    @cached_property
    def label(self) -> Callable[[int], str]:
        return labeler(self.look.labels, self.tiling.start)

    @cached_property
    def least_pitch(self) -> float:
        """The smallest square on paper, in millimeters, that holds a readable label."""
        if self.look.labels == "none":
            return _LEAST_BARE_PITCH
        pen = self.look.small_pen
        width = self._label_ems * pen.size
        across = width + _FILLER_PADDING if self.fillers else width / 2
        return max(across, pen.cap_height * _PITCH_PER_CAP)

    @property
    def easy_pitch(self) -> float:
        """The least square where paper sets no bound: short labels get some air too."""
        return (
            self.least_pitch if self.look.labels == "none" else max(self.least_pitch, _AIRY_PITCH)
        )

    def label_pen(self, pitch: float) -> Pen:
        """Labels grow more slowly than their squares, so a small yard has no giant numerals."""
        room = pitch - _FILLER_PADDING if self.fillers else 2 * pitch
        size = min(1.3 + 0.3 * pitch, 0.9 * room / self._label_ems, _LARGEST_LABEL)
        return Pen(self.look.font, size, self.look.theme.label)

    @cached_property
    def _label_ems(self) -> float:
        """The room that the widest label needs, as a share of its size."""
        width = self.look.font.width
        if self.look.labels == "letters":
            return label_room(width("W", 1))
        digits = len(str(self.tiling.start + max(len(self.tiling) - 1, 0)))
        return label_room(digits * max(width(digit, 1) for digit in "0123456789"))
