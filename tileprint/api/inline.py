"""The theme ``auto``: a figure inside a web page takes the page's own text color."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from typing import Any

from tileprint.pipeline.saving import Purpose
from tileprint.renderers.protocol import Document
from tileprint.sheets.picture.styled_plan import StyledPlan

_STAND_IN = "#5d6979"
"""A color that stands in for the page's text color, since layout needs a real one to mix.

It is replaced by ``currentColor`` after layout.
"""
_ACCENT = "#2f80d8"
"""This blue shows on a light page and on a dark one."""


def in_page_colors(
    draw: Callable[[StyledPlan, Purpose], Document], plan: StyledPlan, purpose: Purpose
) -> Document:
    """Return what `draw` makes of a plan, in the page's text color if it is inline with ``auto``.

    Labels keep the theme's ink, since they stand on tiles.
    """
    if purpose is not Purpose.INLINE or plan.look.options.theme != "auto":
        return draw(plan, purpose)
    theme = replace(
        plan.look.theme, ink=_STAND_IN, muted=_STAND_IN, accent=_ACCENT, follows_page=True
    )
    look = replace(plan.look.changed(transparent=True), theme=theme)
    document = draw(replace(plan, look=look), purpose)
    page = document.pages[0]
    return replace(document, pages=[replace(page, shapes=list(map(_recolored, page.shapes)))])


def _recolored(shape: Any) -> Any:
    changes = {}
    for field in fields(shape):
        value = getattr(shape, field.name)
        if is_dataclass(value):
            changes[field.name] = _recolored(value)
        elif field.name in ("color", "fill", "stroke") and value == _STAND_IN:
            changes[field.name] = "currentColor"
    return replace(shape, **changes)
