"""The public names for writing a renderer, and for drawing your own pages with any renderer.

The names in ``__all__`` are kept for good. ``docs/extending.md`` shows them at work.
"""

from collections.abc import Iterable

from tileprint.api.contract import check_renderer
from tileprint.api.drawing import Drawing, paged
from tileprint.drawing.page import Page
from tileprint.drawing.shapes import Labels, Link, Polygon, Shape, Stamps, Text, rectangle
from tileprint.errors import InputError
from tileprint.renderers.protocol import DEFAULT_DPI, Document, PlanData, Renderer
from tileprint.renderers.registry import register_renderer

__all__ = [
    "Document",
    "Labels",
    "Link",
    "Page",
    "PlanData",
    "Polygon",
    "Renderer",
    "Shape",
    "Stamps",
    "Text",
    "check_renderer",
    "draw",
    "rectangle",
    "register_renderer",
]


def draw(
    pages: Iterable[Page], *, title: str = "", description: str = "", dpi: float = DEFAULT_DPI
) -> Drawing:
    """Return your own pages as a `Drawing`, to save in any format that holds pages."""
    pages = list(pages)
    if not pages:
        raise InputError("There is nothing to draw. Give at least one page.")
    return Drawing(paged(Document((), title, description, dpi), pages.copy))
