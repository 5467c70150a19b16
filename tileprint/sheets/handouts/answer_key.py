"""The teacher's pages: the answers, as many to a page as can be read."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

from tileprint.drawing.page import LazyPages, Page
from tileprint.drawing.panel import Panel, stacked
from tileprint.errors import InputError
from tileprint.sheets.handouts.pupil import Pupil, with_code
from tileprint.sheets.handouts.slots import Slots, page_width
from tileprint.sheets.parts.furniture import heading
from tileprint.sheets.parts.legend import compact_legend, legend_entries
from tileprint.sheets.picture.look import DOT, Look
from tileprint.sheets.picture.plan_view import plan_view
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.picture.view import largest_pitch

_PER_PAGE = (12, 6, 4, 2, 1)
_EASY_PITCH = 4.0
"""Fewer answers go on a page, rather than squares smaller than this."""
_LARGEST_PITCH = 9.0
_GAP = 1.5
_PICTURES_KEPT = 64
"""On a small yard, a large class has the same puzzles again and again."""


def key_pages(look: Look, pupils: Sequence[Pupil], seed: int) -> LazyPages:
    """Where numbers cannot be read even at one answer a page, they are left out."""
    header = _header(look, pupils[0], seed)
    fitting = _fit(look, pupils, header)
    if fitting is None:
        bare = look.changed(labels="none")
        pupils = [replace(pupil, answer=replace(pupil.answer, look=bare)) for pupil in pupils]
        fitting = _fit(look, pupils, header)
    if fitting is None:
        raise InputError(f"The answers do not fit on {look.paper.name}. Use a larger --paper.")
    slots, pitch = fitting

    @lru_cache(maxsize=_PICTURES_KEPT)
    def picture(answer: StyledPlan) -> Panel:
        panel = plan_view(answer, pitch)
        return replace(panel, shapes=list(panel.shapes))

    def page(index: int) -> Page:
        group = pupils[index * slots.count : (index + 1) * slots.count]
        answers = [stacked([_name(look, p, slots), picture(p.answer)], _GAP) for p in group]
        return slots.page(answers, *(pupil.bookmark for pupil in group))

    return LazyPages(-(-len(pupils) // slots.count), page)


def _header(look: Look, pupil: Pupil, seed: int) -> Panel:
    width = page_width(look)
    title = DOT.join(filter(None, [look.say("key.title"), look.options.title]))
    remarks = f"{look.say('key.remark')} {look.say('notes.coordinates')}"
    facts = [look.say("key.seed", seed=seed), remarks]
    entries = legend_entries(pupil.answer, place_statue=False)
    legend = compact_legend(look, entries, width, counts=False)
    return stacked([heading(look, title, [DOT.join(facts)], width), legend], _GAP)


def _fit(look: Look, pupils: Sequence[Pupil], header: Panel) -> tuple[Slots, float] | None:
    answer = max((pupil.answer for pupil in pupils), key=lambda answer: answer.least_pitch)
    longest = max(pupils, key=lambda pupil: look.strong_pen.width(pupil.name))
    for count in _PER_PAGE:
        slots = Slots(look, count, header)
        room = Panel(
            slots.room.width, slots.room.height - _name(look, longest, slots).height - _GAP
        )
        least = answer.least_pitch if count == 1 else max(answer.least_pitch, _EASY_PITCH)
        if pitch := largest_pitch(
            partial(plan_view, answer), answer.box, room, least, _LARGEST_PITCH
        ):
            return slots, pitch
    return None


def _name(look: Look, pupil: Pupil, slots: Slots) -> Panel:
    return with_code(look, look.strong_pen, pupil.name, pupil.code, slots.room.width)
