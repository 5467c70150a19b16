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
from tileprint.sheets.sites.cuts.chains import MARGIN
from tileprint.sheets.sites.cuts.piece import PieceDrawing

PAD = 2.5
"""At each side of a card."""

_MOST_LINES = 8
"""Under a picture. A piece with more to say takes more columns, and then runs on below."""


class Row(NamedTuple):
    panel: Panel
    marks: tuple[str, ...]
    """Of the pieces in it."""
    runs_on: bool = False
    """Whether it is one more line of the row before."""


def card_rows(
    plan: StyledPlan,
    sizes: Sizes,
    groups: Sequence[PieceGroup],
    scale: Fraction,
    width: float,
) -> Iterator[Row]:
    """All the cards, in columns of one width. A row is too wide if not even one card fits."""
    look = plan.look
    least = groups[0].piece.tile.size[0] / float(scale) + 2 * (MARGIN + PAD)
    columns = max(1, int(width / least))
    column = max(least, width / columns)
    cards: dict[str, Panel] = {}

    def take_row() -> Iterator[Row]:
        if cards:
            yield Row(side_by_side(list(cards.values())), tuple(cards))
            cards.clear()

    used = 0
    for group in groups:
        drawing = PieceDrawing(look, sizes, group.piece, scale)
        picture, room = drawing.picture(), column - 2 * PAD
        top = [
            _heading(look, group, room),
            *new_cut_banner(plan, group.numbers, room),
            picture.centered(room, picture.height),
        ]
        for span in range(1, columns + 1):
            lines = _lines(drawing, group, plan.assortment, span * column - 2 * PAD)
            if len(lines) <= _MOST_LINES:
                break
        if used + span > columns:
            yield from take_row()
            used = 0
        cards[group.mark] = _padded(stacked([*top, *lines[:_MOST_LINES]]), span * column)
        used += span
        if rest := lines[_MOST_LINES:]:
            yield from take_row()
            yield from (Row(_padded(line, span * column), (group.mark,), True) for line in rest)
    yield from take_row()


def _heading(look: Look, group: PieceGroup, room: float) -> Panel:
    mark = look.heading_pen.sized(3.8).paragraph(group.mark)
    words = look.say("cuts.count", count=len(group.numbers))
    count = look.body_pen.paragraph(words, room - mark.width - 1)
    drop = (mark.height - look.body_pen.line_height) * 0.75  # Keeps the baselines level.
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


def _padded(panel: Panel, width: float) -> Panel:
    return replace(panel, width=width, shapes=panel.at(PAD, 0))
