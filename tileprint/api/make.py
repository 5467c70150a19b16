"""`make`: tile a yard, and draw its plan."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Unpack

from tileprint.api.drawing import Drawing, blank_document
from tileprint.api.saving import Holds
from tileprint.api.solving import tiling_for
from tileprint.api.styling import command_for, look_for
from tileprint.api.survey import Survey, check_inside, survey, too_large
from tileprint.errors import InputError
from tileprint.limits import MAX_SQUARES
from tileprint.model.site import DEFAULT_SPARE, Supply
from tileprint.model.tiling import Tiling
from tileprint.model.yard import Box
from tileprint.options.keywords import Keywords
from tileprint.options.parse import parse_options
from tileprint.options.table import Options
from tileprint.renderers.protocol import Document, PlanData
from tileprint.sheets.figure import figure_page
from tileprint.sheets.notes import summary
from tileprint.sheets.plan import plan_sheets
from tileprint.sheets.scales import check_scale
from tileprint.sheets.subject import Subject
from tileprint.units import Length

_NOTEBOOK_SIDE = 64
"""A notebook stores every picture that it shows, so a larger yard shows only this much."""


@dataclass(frozen=True, repr=False, eq=False)
class Plan(Drawing):
    """A tiled yard, ready to be drawn."""

    _subject: Subject
    seed: int | None
    """The seed that placed the random statues, if there are any."""

    @property
    def tiling(self) -> Tiling:
        return self._subject.tiling

    @property
    def fillers(self) -> int:
        """How many of the tiles are 1×1 squares."""
        return self._subject.fillers

    @property
    def fillers_proven(self) -> bool | None:
        """Whether no plan has fewer. None for a saved plan, which was not searched."""
        return self._subject.fillers_proven

    def _repr_svg_(self) -> str:
        subject, box = self._subject, self._subject.box
        if box.area <= _NOTEBOOK_SIDE**2:
            return self.inline_svg()
        ground = (square for square in box.squares() if square not in subject.yard.outside)
        row, col = next(chain(box.select(subject.yard.statues), ground), box[:2])
        rows, cols = (min(side, _NOTEBOOK_SIDE // 2) for side in (box.rows, box.cols))
        top = min(max(row - rows // 2, box.top), box.bottom - rows)
        left = min(max(col - cols // 2, box.left), box.right - cols)
        part = replace(
            subject, box=Box(top, left, rows, cols), look=replace(subject.look, layout=None)
        )
        return Drawing(partial(_document, part, Options(), None)).inline_svg()

    def __repr__(self) -> str:
        return f"<tileprint.Plan: {', '.join(summary(self._subject))}>"


def make(**options: Unpack[Keywords]) -> Plan:
    """Tile a yard. The keywords are the options of ``tileprint make``.

    Raises `InputError` for a bad option, `NoTilingError` for an impossible yard, and
    `UndecidedError` if the search runs out of effort.
    """
    return plan_for(parse_options(options))


def subject_of(plan: Plan) -> Subject:
    """For the rest of this package. It is no method, so as to stay out of the public names."""
    return plan._subject


def plan_for(options: Options) -> Plan:
    found = survey(options)
    subject = subject_for("make", options, found)
    return Plan(partial(_document, subject, options, found.extent), subject, found.seed)


def subject_for(verb: str, options: Options, found: Survey) -> Subject:
    """Check all that is quick to check, and then solve."""
    box, sizes, look = window_of(options, found), found.sizes(options), look_for(options)
    tiling, fillers_proven = tiling_for(found, options)
    supply = Supply(DEFAULT_SPARE if options.spare is None else options.spare, options.per_box)
    command = command_for(verb, options, found)
    subject = Subject(tiling, look, box, command, sizes, supply, options.scale, fillers_proven)
    check_scale(subject)
    return subject


def window_of(options: Options, found: Survey) -> Box:
    """The part to draw, if it is on the yard and within the limit."""
    box = options.window or found.yard.box
    check_inside("--window", box, found.yard)
    if box.area > MAX_SQUARES:
        if options.window is None:
            raise too_large(box.rows, box.cols)
        raise InputError(f"--window {box} is past the limit of {MAX_SQUARES:,} squares. Use less.")
    if options.window and not found.yard.has_ground_in(box):
        raise InputError(f"--window {box} is wholly outside the yard's outline. Move it.")
    return box


def _document(
    subject: Subject, options: Options, extent: tuple[Length, Length] | None, holds: Holds
) -> Document:
    title = subject.look.title_or("summary.title")
    facts = ", ".join(summary(subject))
    blank = blank_document(options, title, f"{title}: {facts}." if title else f"{facts}.")
    if holds is Holds.TILING:
        data = PlanData(subject.tiling, subject.box, subject.look.labels, subject.sizes, extent)
        return replace(blank, data=data)
    if (subject.look.layout or ("figure" if holds is Holds.INLINE else "sheet")) == "figure":
        return replace(blank, pages=[figure_page(subject)])
    return replace(blank, pages=plan_sheets(subject, may_split=holds in (Holds.PAGES, Holds.FILES)))
