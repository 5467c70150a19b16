"""One step's yard, and the legend of what is in it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from tileprint.drawing.panel import Panel
from tileprint.drawing.shapes import rectangle
from tileprint.sheets.parts.legend import tile_entries
from tileprint.sheets.picture.contents import Entry
from tileprint.sheets.picture.ground import draw_grid
from tileprint.sheets.picture.look import MEDIUM
from tileprint.sheets.picture.rulers import draw_rulers
from tileprint.sheets.picture.scene import Layer, Mark
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.swatches import SWATCH
from tileprint.sheets.steps.marks import draw_block_lines, draw_focus, draw_stand_ins, stand_in_mark
from tileprint.sheets.steps.story import Step


class Board:
    """The yard with its rulers, at one size of square. It is as large at every step."""

    def __init__(self, plan: StyledPlan, pitch: float):
        self._plan, self._view = plan, replace(plan.view(pitch), sizes=None)
        self._rulers = draw_rulers(plan.look, self._view)

    def at(self, step: Step) -> Panel:
        under: list[Mark] = [draw_grid]
        over: list[Mark] = []
        if step.block_side:
            under.append(partial(draw_block_lines, side=step.block_side))
        if step.stand_ins:
            over.append(partial(draw_stand_ins, squares=step.stand_ins))
        if step.focus:
            over.append(partial(draw_focus, focus=step.focus))
        tiles = Layer(self._plan.style, step.tiles)
        return self._plan.scene(self._view, [tiles], under, over).panel(self._rulers)


class StepLegend:
    def __init__(self, plan: StyledPlan, steps: Sequence[Step]):
        self._plan, self._steps = plan, steps

    def entries(self, step: Step | None = None) -> list[Entry]:
        """What is in one frame, or in any. Those that stay come first, so that they hold still."""
        look, steps = self._plan.look, [step] if step else self._steps
        entries = self._ground + tile_entries(self._plan, steps[-1].tiles())
        if any(step.stand_ins for step in steps):
            square = rectangle(0, 0, SWATCH, SWATCH, None, look.theme.rule, MEDIUM)
            mark = stand_in_mark(SWATCH * 1.3, look.theme).moved(SWATCH / 2, SWATCH / 2)
            swatch = Panel(SWATCH, SWATCH, [square, mark])
            entries.append(Entry(swatch, look.say("legend.stand-in")))
        return entries

    @cached_property
    def _ground(self) -> list[Entry]:
        return self._plan.obstacle_entries()
