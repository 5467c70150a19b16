"""The notes that tell a crew how to measure on a site, and which pieces need care."""

import math
from collections.abc import Iterator
from fractions import Fraction

from tileprint.model.sites.baselines import crosses_tiles
from tileprint.model.sites.bonds import laid_bond
from tileprint.model.sites.paving import Paving
from tileprint.model.sites.setting_out import landmarks, uncut_gaps, zero_of
from tileprint.sheets.picture.look import Look
from tileprint.sheets.sites.obstacle_names import named_obstacles
from tileprint.sheets.sites.tables import measured_place
from tileprint.units import tape_step

_PIECES_NAMED = 24


def axes_notes(look: Look, paving: Paving, on_figure: bool) -> list[str]:
    """Say what unit lengths are in, and where x and y start. A figure has only the unit."""
    site = paving.site
    kind = zero_of(site, paving.baselines).kind
    if kind == "datum" and not site.cell.imperial:
        return [look.say("site.axes-mm")]
    unit = [] if site.cell.imperial else [look.say("site.mm")]
    axes = look.say("site.axes" if kind == "datum" else f"site.axes-{kind}")
    return unit if on_figure else [*unit, axes]


def measuring_notes(look: Look, paving: Paving) -> Iterator[str]:
    yield from _gap_notes(look, paving)
    yield _baselines_note(look, paving)
    if paving.site.outline.is_circle:
        yield _direction_note(look, paving)
    bond = laid_bond(paving)
    for key, numbers in (
        ("site.strays", bond.strays if bond else ()),
        ("site.small", paving.small_pieces),
        ("site.fragile", paving.fragile_pieces),
    ):
        if numbers:
            named = ", ".join(map(str, numbers[:_PIECES_NAMED]))
            more = ", …" if len(numbers) > _PIECES_NAMED else ""
            yield look.say(key, count=len(numbers), numbers=named + more)


def _gap_notes(look: Look, paving: Paving) -> Iterator[str]:
    """Say how far tiles stand from the walls. Uncut edges may stand farther than cut ones."""
    site, sizes = paving.site, paving.site.sizes
    gap = sizes.in_note(site.gap)
    step = tape_step(sizes.imperial)
    uncut = {round(Fraction(mm) / step) * step for mm in uncut_gaps(site, paving.origin)}
    if all(abs(mm - site.gap) < step for mm in uncut):
        if site.gap:
            yield look.say("site.gap", gap=gap)
        return
    least, most = sizes.in_note(min(uncut)), sizes.in_note(max(uncut))
    if paving.cuts:
        yield look.say("site.gap-cut", gap=gap)
    yield look.say("site.gap-uncut" if least == most else "site.gaps-uncut", gap=least, most=most)


def _baselines_note(look: Look, paving: Paving) -> str:
    crosses = crosses_tiles(paving.site, paving.origin, paving, paving.baselines.crossing)
    if not any(crosses):
        return look.say("site.baselines")
    if all(crosses):
        return look.say("site.baselines-cross")
    names = look.say("site.a"), look.say("site.b")
    crossing, joint = names if crosses[0] else names[::-1]
    return look.say("site.baselines-mixed", joint=joint, crossing=crossing)


def _direction_note(look: Look, paving: Paving) -> str:
    """Say what fixes the direction of the baselines on a round yard, or that nothing does."""
    site, choices = paving.site, []
    for named in named_obstacles(look, site):
        obstacle = named.obstacle
        kind, points = landmarks(obstacle)
        if obstacle.contour.is_rectangle and not obstacle.takes_square:
            kind, points = "corner", obstacle.contour.corners
        choices += [(math.dist(at, site.outline.center), kind, named.name, at) for at in points]
    if not choices or max(choices)[0] < site.hair:
        return look.say("site.direction-free")
    _, kind, name, point = max(choices)
    return look.say(f"site.direction-{kind}", name=name, place=measured_place(look, paving, point))
