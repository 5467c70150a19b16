"""Cards: a piece under its mark, with its tiles' numbers, in rows across a sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tileprint.drawing.panel import Panel, side_by_side, stacked
from tileprint.model.labels import number_runs
from tileprint.model.products import Assortment, by_product
from tileprint.model.sites.finished import PieceGroup
from tileprint.model.sizes import Sizes
from tileprint.sheets.picture.look import Look
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.sheets.sites.changes import new_cut_banner
from tileprint.sheets.sites.cuts.piece import PieceDrawing

PAD = 2.0
"""The room at each side of a card."""

_NARROWEST = 40.0
_MOST_LINES = 8
"""A piece with more lines than this under it takes a wider card, and then runs on below."""


class CardRow(NamedTuple):
    panel: Panel
    marks: tuple[str, ...] = ()
    """The marks of the pieces in the row."""
    runs_on: bool = False
    """Whether the row only continues the notes of the row before, so that no rule parts them."""


def card_rows(
    plan: StyledPlan, sizes: Sizes, groups: Sequence[PieceGroup], scale: Fraction, width: float
) -> Iterator[CardRow]:
    """Yield all the cards in rows. A row is too wide if not even one card fits `width`."""
    cards: dict[str, Panel] = {}

    def take_row() -> Iterator[CardRow]:
        if cards:
            spare = width - sum(card.width for card in cards.values())
            gap = max(0, spare / len(cards)) if spare < _NARROWEST else 0
            yield CardRow(side_by_side(list(cards.values()), gap), tuple(cards))
            cards.clear()

    for group in groups:
        mark = group.mark(plan.look.say)
        card, rest = _card(plan, group, PieceDrawing(plan.look, sizes, group.piece, scale), width)
        if sum(each.width for each in (*cards.values(), card)) > width:
            yield from take_row()
        cards[mark] = card
        if rest:
            yield from take_row()
            yield from (CardRow(_padded(line, line.width), (mark,), True) for line in rest)
    yield from take_row()


def _card(
    plan: StyledPlan, group: PieceGroup, drawing: PieceDrawing, widest: float
) -> tuple[Panel, list[Panel]]:
    """Return a piece's card, and the lines under it that the card has no room for."""
    picture = drawing.picture()
    room = max(picture.width, _NARROWEST)
    lines = _lines(drawing, group, plan.assortment, room)
    while len(lines) > _MOST_LINES and room < widest - 2 * PAD:
        room = min(room + _NARROWEST, widest - 2 * PAD)
        lines = _lines(drawing, group, plan.assortment, room)
    top = [_heading(plan.look, group, room), *new_cut_banner(plan, group.numbers, room), picture]
    return _padded(stacked([*top, *lines[:_MOST_LINES]]), room), lines[_MOST_LINES:]


def _heading(look: Look, group: PieceGroup, room: float) -> Panel:
    mark = look.heading_pen.sized(3.8).paragraph(group.mark(look.say))
    words = look.say("cuts.count", count=len(group.numbers))
    count = look.body_pen.paragraph(words, room - mark.width - 1)
    # The count moves down so that its baseline is level with the mark's.
    drop = (mark.height - look.body_pen.line_height) * 0.75
    return side_by_side([mark, Panel(count.width, count.height + drop, count.at(0, drop))], 1)


def _lines(
    drawing: PieceDrawing, group: PieceGroup, assortment: Assortment | None, room: float
) -> list[Panel]:
    """Return the lines under a piece: the tiles to cut, product by product, and then its notes."""
    say, pen = drawing.look.say, drawing.look.strong_pen.sized(0)
    lines: list[str] = []
    for product, numbers in by_product(assortment, group.numbers):
        key, name = ("cuts.of-product", product.name) if product else ("cuts.tiles", "")
        words = say(key, product=name, count=len(numbers), numbers=", ".join(number_runs(numbers)))
        lines += pen.wrap(words, room)
    return [*map(pen.paragraph, lines), *drawing.notes(room)]


def _padded(panel: Panel, room: float) -> Panel:
    return replace(panel, width=room + 2 * PAD, shapes=panel.at(PAD, 0))
