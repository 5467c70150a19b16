"""A site: a yard measured in real lengths, to be paved to its edges.

Places are millimeters from the datum, with x to the right and y downward.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from tileprint.model.sites.contour import Contour, Point
from tileprint.model.sizes import Sizes
from tileprint.units import Length

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

PATTERNS = ("recursive", "bricks", "stairs")
SLACK = 0.005
"""Places this many millimeters apart are the same. A plan may be rounded to 0.001."""


@dataclass(frozen=True)
class Obstacle:
    """A statue or a block, which the paving goes round."""

    kind: Literal["statue", "block"]
    contour: Contour
    name: str = ""
    takes_square: bool = False
    """True of a statue with no size of its own: it is one square, with no gap round it."""


@dataclass(frozen=True)
class Anchor:
    """Where a site lies in the drawing that its outline came from."""

    datum: Point
    """The site's datum in the drawing's own coordinates, where y runs up."""
    unit: float
    """The millimeters in one unit of the drawing."""

    def in_drawing(self, point: Point) -> Point:
        """Return the drawing's coordinates of a place on the site."""
        return self.datum[0] + point[0] / self.unit, self.datum[1] - point[1] / self.unit


@dataclass(frozen=True)
class Site:
    outline: Contour
    obstacles: tuple[Obstacle, ...]
    cell: Length
    """One square, its joint included."""
    joint: Fraction = Fraction(0)
    gap: Fraction = Fraction(0)
    """Left open along the outline, and round each obstacle that has a size."""
    pattern: str = PATTERNS[0]
    anchor: Anchor | None = None
    """None unless the outline came from a drawing."""
    remarks: tuple[str, ...] = field(default=(), compare=False)
    """Sentences that tell the user what was read from the site's files. No plan stores them."""

    @property
    def sizes(self) -> Sizes:
        return Sizes(self.cell.mm, self.joint, self.cell.imperial)

    @property
    def hair(self) -> float:
        """A tile that would lose no more than this along its sides is laid whole."""
        cell = float(self.cell.mm)
        return min(max(float(self.joint) / 2, min(1, cell / 100)), cell / 20)

    @property
    def crumb(self) -> float:
        """Paving this near to its edge may be left to the gap, to spare a tile a sliver."""
        return min(5, float(self.cell.mm) / 20)

    @cached_property
    def core(self) -> "BaseGeometry":
        """The paving that must be covered: all but a crumb's width along its edges."""
        return self.region.buffer(-self.crumb - SLACK)

    @cached_property
    def region(self) -> "BaseGeometry":
        """What the tiles and their joints cover. It may be in several parts, or empty."""
        import shapely

        def grown(contour: Contour, by: float) -> "BaseGeometry":
            return shapely.Polygon(contour.points).buffer(by, join_style="mitre")

        gap = float(self.gap)
        holes = [grown(each.contour, 0 if each.takes_square else gap) for each in self.obstacles]
        return grown(self.outline, -gap).difference(shapely.union_all(holes))
