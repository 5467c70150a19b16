"""What a revision of a site shows beyond its tiles: former obstacles, and moved baselines."""

from collections.abc import Iterator

from tileprint.drawing.panel import Panel
from tileprint.drawing.shapes import Polygon, Shape, rectangle
from tileprint.model.revision import Revision
from tileprint.model.sites.paving import Paving
from tileprint.sheets.picture.contents import Entry
from tileprint.sheets.picture.look import HEAVY, Look
from tileprint.sheets.picture.scene import Scene
from tileprint.sheets.picture.swatches import SWATCH, SWATCH_SQUARE
from tileprint.sheets.sites.shapes import clipped
from tileprint.sheets.sites.view import SiteView

_FORMER_DASH = (1.2, 0.7)


def draw_former_shapes(revision: Revision, view: SiteView, scene: Scene) -> Iterator[Shape]:
    """Draw a dashed line where each statue or block stood before the revision."""
    color = scene.look.theme.statue_fill
    for shape in revision.former_shapes:
        ring = Polygon(list(map(view.place, shape.points)), None, color, HEAVY, dash=_FORMER_DASH)
        yield from scene.on_ground(clipped([ring], view.window))


def shows_former_shapes(revision: Revision, view: SiteView) -> bool:
    rings = (view.polygon(shape.points).exterior for shape in revision.former_shapes)
    return any(view.paved.intersects(ring.intersection(view.window)) for ring in rings)


def former_shape_entry(look: Look) -> Entry:
    side = SWATCH_SQUARE
    corners = rectangle(0, 0, side, side).points
    dashed = Polygon(corners, None, look.theme.statue_fill, HEAVY, dash=_FORMER_DASH)
    swatch = Panel(side, side, [dashed]).centered(SWATCH, SWATCH)
    return Entry(swatch, look.say("revision.legend-shape"))


def moved_baselines(look: Look, revision: Revision, paving: Paving) -> list[str]:
    """List the sentences that tell a crew which baselines or check marks to set out again."""
    if (old := revision.former_baselines) is None:
        return []
    tape, new = paving.site.sizes.tape, paving.baselines
    return [
        look.say(key, old=tape(old.crossing[axis]), new=tape(new.crossing[axis]))
        for key, axis in (("revision.moved-a", 1), ("revision.moved-b", 0))
        if new.moved_from(old)[axis]
    ] or [look.say("revision.moved-marks")]
