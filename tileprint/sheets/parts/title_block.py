"""The title block: boxes along the foot of a sheet, ending with the command that made it."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice
from math import ceil
from typing import NamedTuple

from tileprint.drawing.panel import Panel, divided, layered, split_into_rows, stacked
from tileprint.drawing.pen import Pen
from tileprint.drawing.shapes import line
from tileprint.sheets.parts.scales import scale_name
from tileprint.sheets.picture.look import HEAVY, MEDIUM, Look
from tileprint.sheets.picture.styled_plan import StyledPlan


class Field(NamedTuple):
    """One box of the title block."""

    name: str
    value: str
    grows: bool = False
    """Whether the box takes the spare width of the last row, which the command has otherwise."""


_PAD_X = 2.5
_PAD_Y = 1.4
_COLUMNS = 16
"""Boxes are whole columns wide, so that the dividers of different rows line up or stay apart."""
_NARROWEST = 2
_NARROWEST_COMMAND = 8
_COMMAND_LINES = 6
_SMALL_COMMAND, _SMALL_COMMAND_LINES = 4, 3
"""The columns of a command that stands beside boxes that grow, and the most lines it may take."""
_VALUE_SIZE = 3.3


def title_block(look: Look, command: str, closing: Sequence[Field], width: float) -> Panel:
    """Draw the user's fields, and under them a row of the command and the `closing` boxes."""
    unit = width / _COLUMNS
    taken = {box[:2] for box in closing}
    rows = _field_rows(look, [Field(*f) for f in look.options.field if f not in taken], unit)
    spans = _closing_spans(look, command, closing, unit)
    if not spans:
        rows += _field_rows(look, closing, unit)
        closing = []
    command_width = width - sum(spans) * unit
    command = _cut_short(look.small_pen, command, command_width - 2 * _PAD_X)
    boxes = [
        _box(look, Field(look.say("title-block.command"), command), command_width, look.small_pen)
    ]
    block = stacked([*rows, _row(look, boxes + _boxes(look, closing, spans, unit))])
    top = line((0, 0), (width, 0), look.theme.ink, HEAVY)
    return Panel(width, block.height, layered(block.shapes, [top]))


def _closing_spans(look: Look, command: str, closing: Sequence[Field], unit: float) -> list[int]:
    """Return the columns of each closing box, or nothing if they leave the command no room."""
    spans = [_span(look, box, unit) for box in closing]
    growing = [index for index, box in enumerate(closing) if box.grows]
    lines = look.small_pen.wrap(command, _SMALL_COMMAND * unit - 2 * _PAD_X)
    is_small = growing and len(list(islice(lines, _COMMAND_LINES))) <= _SMALL_COMMAND_LINES
    spare = _COLUMNS - sum(spans) - (_SMALL_COMMAND if is_small else _NARROWEST_COMMAND)
    if is_small and spare > 0:
        spans[growing[0]] += spare // 3
        spans[growing[-1]] += spare - spare // 3
    return spans if spare >= 0 else []


def _field_rows(look: Look, fields: Sequence[Field], unit: float) -> list[Panel]:
    needed = [_span(look, field, unit) for field in fields]
    rows = []
    for row in split_into_rows(needed, _COLUMNS):
        each, odd = divmod(_COLUMNS - sum(needed[row]), len(needed[row]))
        spans = [span + each + (index < odd) for index, span in enumerate(needed[row])]
        rows.append(_row(look, _boxes(look, fields[row], spans, unit)))
    return rows


def _value_pen(look: Look) -> Pen:
    return look.body_pen.sized(_VALUE_SIZE)


def _span(look: Look, field: Field, unit: float) -> int:
    """Return how many of the title block's columns a field's box needs."""
    text = max(look.caption_pen.width(field.name), _value_pen(look).width(field.value))
    return min(max(_NARROWEST, ceil((text + 2 * _PAD_X) / unit)), _COLUMNS)


def _boxes(look: Look, fields: Sequence[Field], spans: Sequence[int], unit: float) -> list[Panel]:
    pairs = zip(fields, spans, strict=True)
    return [_box(look, field, span * unit, _value_pen(look)) for field, span in pairs]


def _box(look: Look, field: Field, width: float, pen: Pen) -> Panel:
    room = width - 2 * _PAD_X
    name, value = look.caption_pen.paragraph(field.name, room), pen.paragraph(field.value, room)
    usual = _value_pen(look).line_height
    # The value moves down so that its baseline is level with those in the other boxes.
    lift = (usual - pen.line_height) * 0.75
    height = name.height + max(value.height + lift, usual) + 2 * _PAD_Y
    shapes = layered(name.at(_PAD_X, _PAD_Y), value.at(_PAD_X, _PAD_Y + name.height + lift))
    return Panel(width, height, shapes)


def _row(look: Look, boxes: Sequence[Panel]) -> Panel:
    row = divided(boxes, look.theme.ink, MEDIUM)
    top = line((0, 0), (row.width, 0), look.theme.ink, MEDIUM)
    return Panel(row.width, row.height, layered(row.shapes, [top]))


def _cut_short(pen: Pen, command: str, room: float) -> str:
    """Return the command, cut short if it is so long that it would crowd the plan off its sheet."""
    lines = list(islice(pen.wrap(command, room), _COMMAND_LINES + 1))
    return command if len(lines) <= _COMMAND_LINES else " ".join([*lines[:-2], "..."])


def closing_boxes(
    plan: StyledPlan, scale: Fraction | None, sheet: int, sheets: int, on_paper: bool = True
) -> Sequence[Field]:
    """List the title block's last boxes: any to fill in, the scale, and the sheet's number."""
    look, say = plan.look, plan.look.say
    boxes = [_box_to_fill(look, key) for key in plan.boxes_to_fill]
    if plan.sizes and scale:
        name = scale_name(plan.sizes, scale)
        if on_paper:
            name = say("title-block.scale-on", scale=name, paper=look.paper.name)
        boxes.append(Field(say("title-block.scale"), name))
    place = say("title-block.sheet-of", sheet=sheet, sheets=sheets)
    return [*boxes, Field(say("title-block.sheet"), place)]


def _box_to_fill(look: Look, key: str) -> Field:
    """Return the user's field of that name, in English or in the wording, else an empty box."""
    name = look.say(f"title-block.{key}")
    given = (each for each in look.options.field if each[0].casefold() in (key, name.casefold()))
    return Field(*next(given, (name, "")), grows=True)
