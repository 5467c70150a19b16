"""What a drawing is of: a tiling, the part to show, the real sizes, and the look."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import cache, cached_property
from typing import TYPE_CHECKING, cast

from tileprint.model.revision import Revision
from tileprint.model.sites.paving import Paving
from tileprint.model.sizes import Sizes, Supply
from tileprint.model.tile import Tile, TileShape
from tileprint.model.tiling import Tiling
from tileprint.model.yard import Box, Yard
from tileprint.sheets.picture.coloring import Coloring, coloring_for
from tileprint.sheets.picture.labels import TileLabels
from tileprint.sheets.picture.look import Look
from tileprint.sheets.picture.scene import Layer, Mark, Scene
from tileprint.sheets.picture.tiles import TileStyle
from tileprint.sheets.picture.view import View

if TYPE_CHECKING:
    from tileprint.model.sites.baselines import Baselines
    from tileprint.sheets.picture.sites.view import SiteView

_LEAST_BARE_PITCH = 1.0
_AIRY_PITCH = 3.6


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
    revision: Revision | None = None

    @property
    def yard(self) -> Yard:
        return self.tiling.yard

    @property
    def paving(self) -> Paving | None:
        """The tiling, if it is a site's."""
        return self.tiling if isinstance(self.tiling, Paving) else None

    @property
    def baselines(self) -> "Baselines | None":
        return None if self.paving is None else self.paving.baselines

    def part(self, box: Box) -> "StyledPlan":
        """A window of this plan. It shares what takes a pass over the whole yard, and it finds its
        own tiles once, for its picture and its legend."""
        part = replace(self, box=box)
        vars(part).update(coloring=self.coloring, labels=self.labels, tiles_in=cache(self.tiles_in))
        return part

    @property
    def is_window(self) -> bool:
        return self.box != self.yard.box

    def tiles_in(self, box: Box) -> Sequence[Tile]:
        """Those that are to be drawn."""
        tiles, chosen = self.tiling.tiles_in(box), self.look.options.tiles
        return [tile for tile in tiles if tile.number in chosen] if chosen else tiles

    @cached_property
    def drawn(self) -> Sequence[Tile] | None:
        """The tiles in the picture, if only some were chosen."""
        return self.tiles_in(self.box) if self.look.options.tiles else None

    @cached_property
    def highlighted(self) -> Sequence[Tile]:
        chosen = self.look.options.highlight
        return [tile for tile in self.tiles_in(self.box) if tile.number in chosen] if chosen else []

    @cached_property
    def has_bare_squares(self) -> bool:
        if self.drawn is not None:
            return (
                len(self.drawn) < len(self.tiling.tiles_in(self.box)) or not self.tiling.is_finished
            )
        return not self.tiling.is_finished

    @cached_property
    def fillers(self) -> int:
        return self.tiling.counts()[TileShape.FILLER]

    @cached_property
    def non_fillers(self) -> int:
        """The tiles that are not fillers."""
        return len(self.tiling) - self.fillers

    @cached_property
    def coloring(self) -> Coloring:
        return coloring_for(self.tiling, self.look)

    @cached_property
    def labels(self) -> TileLabels | None:
        is_bare = self.look.labels == "none" or not (self.tiling.is_finished or len(self.tiling))
        return None if is_bare else TileLabels(self.tiling, self.look)

    @property
    def style(self) -> TileStyle:
        return TileStyle(self.coloring.fill_of, self.look.theme.line, self.labels)

    @property
    def least_pitch(self) -> float:
        """The smallest square on paper, in millimeters, at which the plan can be read."""
        return self.labels.least_pitch if self.labels else _LEAST_BARE_PITCH

    @property
    def easy_pitch(self) -> float:
        """The least square where paper sets no bound: short labels get some air too."""
        return (
            max(self.least_pitch, _AIRY_PITCH)
            if self.labels or self.has_bare_squares
            else self.least_pitch
        )

    def view(self, pitch: float, box: Box | None = None) -> View:
        if self.paving is None:
            return View(self.yard, box or self.box, pitch, self.sizes)
        from tileprint.sheets.picture.sites.view import SiteView

        return SiteView(self.yard, box or self.box, pitch, paving=self.paving)

    def scene(
        self,
        view: View,
        layers: Sequence[Layer],
        under: Sequence[Mark] = (),
        over: Sequence[Mark] = (),
    ) -> Scene:
        if type(view) is View:
            return Scene(self.look, view, layers, under, over)
        from tileprint.sheets.picture.sites.scene import SiteScene

        return SiteScene(self.look, cast("SiteView", view), layers, under, over)

    def __getstate__(self) -> dict[str, object]:
        """What is cached holds functions, which cannot be pickled."""
        return {each.name: getattr(self, each.name) for each in fields(self)}
