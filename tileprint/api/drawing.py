"""What `make`, `steps` and `handouts` return: something that can be saved in many formats."""

import os
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from tileprint.drawing.page import Page
from tileprint.errors import InputError, quoted
from tileprint.options.keywords import StrPath
from tileprint.options.table import Options
from tileprint.pipeline.saving import Purpose, Source, Target, render, save
from tileprint.renderers.protocol import DEFAULT_DPI, Document

_MEDIA_TYPES = {
    "svg": "image/svg+xml",
    "png": "image/png",
    "gif": "image/gif",
    "pdf": "application/pdf",
}
_FIT_THE_COLUMN = 'style="max-width:100%;height:auto"'


@dataclass(frozen=True, repr=False, eq=False)
class Drawing:
    """Pages that can be written in any format. Nothing is laid out until a format asks."""

    _document: Source
    """Never a closure, so that every drawing can be pickled."""

    def save(self, path: StrPath, format: str | None = None) -> list[Path]:
        """Write a file, whole or not at all, and return the paths written.

        The suffix picks the format, unless `format` names one. ``{page}`` in the name gives a
        file for each sheet.
        """
        (saved,) = save([(self._document, Target.of(os.fspath(path), format))])
        return saved.paths

    def render(self, format: str = "svg") -> bytes:
        """The bytes that `save` would write."""
        return render(self._document(Purpose.of(format)), format)

    def inline_svg(self, alt: str | None = None) -> str:
        """An ``<svg>`` element for an HTML page: a figure, unless a layout was chosen."""
        document = self._document(Purpose.INLINE)
        if alt is not None:
            document = replace(document, description=alt)
        svg = render(document, "svg").decode().strip()
        return svg.replace("<svg ", f"<svg {_FIT_THE_COLUMN} ", 1)

    def data_uri(self, format: str = "svg") -> str:
        """The same figure as a ``data:`` URI, for ``<img src>``."""
        if format not in _MEDIA_TYPES:
            raise InputError(f"There is no data URI of {quoted(format)}. Use svg, png, gif or pdf.")
        data = b64encode(render(self._document(Purpose.INLINE), format)).decode()
        return f"data:{_MEDIA_TYPES[format]};base64,{data}"

    @property
    def alt_text(self) -> str:
        """One sentence that describes the picture."""
        return self._document(Purpose.INLINE).description

    def _repr_svg_(self) -> str:
        return self.inline_svg()

    def __repr__(self) -> str:
        return f"<tileprint.{type(self).__name__}>"


def source_of(drawing: Drawing) -> Source:
    """For the rest of this package. It is no method, so as to stay out of the public names."""
    return drawing._document


def blank_document(options: Options, title: str, description: str) -> Document:
    """A document with everything but its pages."""
    return Document((), title, description, float(options.dpi or DEFAULT_DPI), options.width)


def paged(blank: Document, pages: Callable[[], Sequence[Page]]) -> Source:
    """The documents of a drawing whose pages are the same in every format."""
    return partial(_paged_document, blank, pages)


def _paged_document(
    blank: Document, lay_out: Callable[[], Sequence[Page]], purpose: Purpose
) -> Document:
    if purpose is Purpose.TILING:
        raise takes_no_pages()
    pages = lay_out()
    if purpose is Purpose.PAGE and len(pages) > 1:
        raise InputError(
            f"There are {len(pages):,} pages, and this format holds one. "
            "Write a PDF, or put {page} in the name for a file a page."
        )
    return replace(blank, pages=pages[:1] if purpose is Purpose.INLINE else pages)


def takes_no_pages() -> InputError:
    return InputError("This format holds one tiling, and no pages. Write pdf, svg or png.")
