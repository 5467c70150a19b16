"""The figures that a site is set out by: its baselines, and where each obstacle stands."""

from collections.abc import Iterator

from tileprint.drawing.panel import Panel
from tileprint.drawing.shapes import Point
from tileprint.sheets.parts.section import Row, table
from tileprint.sheets.picture.obstacle_names import Named, named_obstacles
from tileprint.sheets.picture.styled_plan import StyledPlan

_MOST_BESIDE_PLAN = 14
"""Rows of places. More than these get a sheet of their own."""
_MOST_CORNERS = 12


def setting_out_table(plan: StyledPlan, width: float) -> Panel:
    return table(plan.look, "site.heading", setting_out_rows(plan), width, ruled=True)


def setting_out_rows(plan: StyledPlan) -> list[Row]:
    return [*baseline_rows(plan), *_place_rows(plan)]


def has_many_places(plan: StyledPlan) -> bool:
    return len(_place_rows(plan)) > _MOST_BESIDE_PLAN


def _place_rows(plan: StyledPlan) -> list[Row]:
    if plan.paving is None:
        return []
    names = named_obstacles(plan.look, plan.paving.site)
    return [row for named in names for row in obstacle_places(plan, named)]


def obstacle_places(plan: StyledPlan, named: Named) -> list[Row]:
    """The center of a round or rectangular obstacle, and the corners of any other."""
    say, contour = plan.look.say, named.obstacle.contour
    if contour.is_circle or contour.is_rectangle or len(contour.corners) > _MOST_CORNERS:
        return [Row(say("site.center", name=named.name), place(plan, contour.center))]
    return [Row(say("site.corner", name=named.name), place(plan, at)) for at in contour.corners]


def place(plan: StyledPlan, point: Point) -> str:
    assert plan.sizes
    return plan.look.say("site.place", x=plan.sizes.tape(point[0]), y=plan.sizes.tape(point[1]))


def baseline_rows(plan: StyledPlan) -> Iterator[Row]:
    assert plan.paving
    assert plan.baselines
    say, site, lines = plan.look.say, plan.paving.site, plan.baselines
    tape = site.sizes.tape
    if site.outline.is_circle:  # Its datum is off the yard, so a crew starts from the center.
        yield Row(say("site.middle"), place(plan, site.outline.center))
        (x, y), (middle_x, middle_y) = lines.crossing, site.outline.center
        yield Row(say("site.crossing"), place(plan, (x - middle_x, y - middle_y)))
    yield Row(say("site.line-a"), tape(lines.crossing[1]))
    yield Row(say("site.line-b"), tape(lines.crossing[0]))
    if lines.legs:
        yield Row(say("site.mark-a"), tape(abs(lines.legs[0])))
        yield Row(say("site.mark-b"), tape(abs(lines.legs[1])))
        yield Row(say("site.diagonal"), tape(lines.diagonal), strong=True)
