"""One step's yard with its marks, and the legend of what is in it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from tileprint.drawing.panel import Panel, side_by_side, stacked
from tileprint.drawing.shapes import Polygon, Shape, Stamps, line, rectangle
from tileprint.drawing.theme import Theme
from tileprint.model.outline import outline_of
from tileprint.model.yard import Box, Square
from tileprint.sheets.parts.legend import tile_entries
from tileprint.sheets.picture.contents import Entry
from tileprint.sheets.picture.ground import draw_grid
from tileprint.sheets.picture.look import MEDIUM
from tileprint.sheets.picture.marks import draw_outlines, outline_width
from tileprint.sheets.picture.rulers import draw_rulers
from tileprint.sheets.picture.scene import Layer, Mark, Scene
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.swatches import SWATCH
from tileprint.sheets.steps.call_tree import CallTree
from tileprint.sheets.steps.story import Step

_TREE_GAP = 6.0
_MOST_TREE_ZOOM = 1.5
_DASH = (1.4, 0.9)
_DIAMOND = 0.2
"""Half the width of a stand-in's mark, in squares."""
_ASIDE = 0.2
"""On a laid tile, a stand-in's mark moves this many squares outward, clear of the label."""


class Board:
    """A step's picture: the yard with its rulers, and the tree of calls if one is given.

    The picture is as large at every step. The tree stands beside the yard, unless `is_tree_under`.
    """

    def __init__(
        self,
        plan: StyledPlan,
        pitch: float,
        tree: CallTree | None = None,
        is_tree_under: bool = False,
    ):
        self._plan, self._view = plan, replace(plan.view(pitch), sizes=None)
        self._rulers = draw_rulers(plan.look, self._view)
        self._tree, self._is_tree_under = tree, is_tree_under

    def at(self, step: Step) -> Panel:
        yard, plan = self._yard(step), self._plan
        if self._tree is None:
            return yard
        tree = self._tree.at(step)
        if not (plan.look.paper_chosen or plan.look.real_width):  # A large yard gets a large tree.
            zoom = min(max(1, plan.box.rows * plan.easy_pitch / tree.height), _MOST_TREE_ZOOM)
            tree = Panel(tree.width * zoom, tree.height * zoom, tree.at(0, 0, zoom))
        if not self._is_tree_under:
            return side_by_side([yard, tree], _TREE_GAP, align=0.5)
        width = max(yard.width, tree.width)
        return stacked([part.centered(width, part.height) for part in (yard, tree)], _TREE_GAP)

    def _yard(self, step: Step) -> Panel:
        under: list[Mark] = [draw_grid]
        over: list[Mark] = []
        if step.block_side:
            under.append(partial(_draw_block_lines, side=step.block_side))
        if step.stand_ins:
            over.append(partial(_draw_stand_ins, squares=step.stand_ins))
        if step.focus:
            over.append(partial(_draw_focus, focus=step.focus))
        tiles = Layer(self._plan.style, step.tiles)
        return self._plan.scene(self._view, [tiles], under, over).panel(self._rulers)


class StepLegend:
    def __init__(self, plan: StyledPlan, steps: Sequence[Step], tree: CallTree | None):
        self._plan, self._steps = plan, steps
        self._steady = [*(tree.entries() if tree else ()), *plan.obstacle_entries()]

    def entries(self, step: Step | None = None) -> list[Entry]:
        """Return the legend's entries for `step` or, with no step, for all steps together.

        The entries have no counts. Those that every step has come first, so that they hold still.
        """
        look, steps = self._plan.look, [step] if step else self._steps
        entries = self._steady + tile_entries(self._plan, steps[-1].tiles())
        if any(step.stand_ins for step in steps):
            square = rectangle(0, 0, SWATCH, SWATCH, None, look.theme.rule, MEDIUM)
            mark = _stand_in_mark(SWATCH * 1.3, look.theme).moved(SWATCH / 2, SWATCH / 2)
            swatch = Panel(SWATCH, SWATCH, [square, mark])
            entries.append(Entry(swatch, look.say("legend.stand-in")))
        return [replace(entry, count=None) for entry in entries]


def _draw_block_lines(scene: Scene, side: int) -> Iterator[Shape]:
    """Yield dashed lines that cut the yard into blocks of `side` squares."""
    view, box, theme = scene.view, scene.view.box, scene.look.theme
    rows = range(box.top + (-box.top % side or side), box.bottom, side)
    cols = range(box.left + (-box.left % side or side), box.right, side)
    across = line((0, 0), (view.width, 0), theme.ink, MEDIUM, _DASH)
    down = line((0, 0), (0, view.height), theme.ink, MEDIUM, _DASH)
    yield Stamps(across, [view.point((row, box.left)) for row in rows])
    yield Stamps(down, [view.point((box.top, col)) for col in cols])


def _draw_focus(scene: Scene, focus: Sequence[Square] | Box) -> Iterator[Shape]:
    """Yield a heavy line round the block or the tile in hand."""
    if isinstance(focus, Box):
        yield from draw_outlines(scene, [focus])
    else:
        corners = list(map(scene.view.point, outline_of(focus)[0][:-1]))
        yield Polygon(corners, None, scene.look.theme.accent, outline_width(scene))


def _draw_stand_ins(scene: Scene, squares: Sequence[Square]) -> Iterator[Shape]:
    view = scene.view
    covered = {square: tile for tile in scene.tiles() for square in tile.cells}
    spots = []
    for row, col in view.box.select(squares):
        down = across = 0.5
        if tile := covered.get((row, col)):
            down += _ASIDE if row > tile.top else -_ASIDE
            across += _ASIDE if col > tile.left else -_ASIDE
        spots.append(view.point((row + down, col + across)))
    yield Stamps(_stand_in_mark(view.pitch, scene.look.theme), spots)


def _stand_in_mark(pitch: float, theme: Theme) -> Polygon:
    half = pitch * _DIAMOND
    corners = [(0, -half), (half, 0), (0, half), (-half, 0)]
    return Polygon(corners, theme.background, theme.accent, min(pitch / 16, 0.5))
