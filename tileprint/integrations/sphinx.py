"""The Sphinx directive ``.. tileprint::``. Add this module to ``extensions`` in ``conf.py``."""

import os
import warnings
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from tileprint.api.drawing import Drawing, source_of
from tileprint.api.steps import Steps
from tileprint.errors import TileprintError, TileprintWarning
from tileprint.files import Staging
from tileprint.integrations.figures import STEP_OPTIONS, Figure, missing_extra
from tileprint.options.table import FILE_OPTIONS, POSITIVE_FLAGS, SPECS, spec_for
from tileprint.pipeline.saving import Purpose, render
from tileprint.pipeline.yards import input_files
from tileprint.readers.text import read_bytes
from tileprint.version import VERSION

try:
    from docutils import nodes
    from docutils.parsers.rst import directives
    from sphinx.application import Sphinx
    from sphinx.util import logging
    from sphinx.util.docutils import SphinxDirective
except ImportError:
    raise missing_extra("sphinx") from None

_log = logging.getLogger(__name__)

_FIGURE_OPTIONS: dict[str, Callable[[str], Any]] = {
    "alt": directives.unchanged,
    "caption": directives.unchanged,
    "align": lambda value: directives.choice(value, ("left", "center", "right")),
    "name": directives.unchanged,
    "class": directives.class_option,
    "width": directives.length_or_percentage_or_unitless,
}
_HASH_LENGTH = 20


def _as_pdf(drawing: Drawing) -> bytes:
    """LaTeX includes one page, so steps are a panel there too."""
    source = source_of(drawing)
    return render(source(Purpose.PAGE if isinstance(drawing, Steps) else Purpose.PAGES), "pdf")


def _flag(value: str | None) -> str:
    return value or "yes"


def _make_options() -> dict[str, Callable[[str], Any]]:
    """Each option of ``make``, with dashes or with underscores."""
    return {
        spelling: _flag if (spec := spec_for(name)) and spec.is_flag else directives.unchanged
        for name in (*SPECS, *POSITIVE_FLAGS, *STEP_OPTIONS)
        for spelling in (name, name.replace("_", "-"))
    }


class TileprintDirective(SphinxDirective):
    """A figure. Both an SVG and a PDF are drawn, and each builder picks its own.

    Its body, if it has one, is a map.
    """

    has_content = True
    option_spec = _make_options() | _FIGURE_OPTIONS

    def run(self) -> list[nodes.Node]:
        folder = Path(self.env.doc2path(self.env.docname)).parent
        written = {
            name: self._located(value) if name in FILE_OPTIONS else value
            for name, value in self.options.items()
            if name not in _FIGURE_OPTIONS
        }
        try:
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always", TileprintWarning)
                stem, alt = self._drawn(Figure.of(written, folder, list(self.content)), written)
        except TileprintError as error:
            self._warn(error)
            return []
        for warning in caught:
            if warning.category is TileprintWarning:
                self._warn(warning.message)
        with suppress(ValueError):  # On Windows, a path on another drive stays absolute.
            stem = Path(os.path.relpath(stem, folder))
        return [self._figure(f"{stem.as_posix()}.*", alt)]

    def _located(self, name: str) -> str:
        """As everywhere in Sphinx, a leading slash means the top of the sources."""
        return str(Path(self.env.srcdir, name[1:])) if name.startswith("/") else name

    def _drawn(self, figure: Figure, written: dict[str, str]) -> tuple[Path, str]:
        """The pictures' path with no suffix, and their alt text. They are drawn only once."""
        files = input_files(figure.options)
        for path in files:
            self.env.note_dependency(str(path))
        # Files count by name and contents, so a picture keeps its name when the project moves.
        stated = {k: Path(v).name if k in FILE_OPTIONS else v for k, v in sorted(written.items())}
        contents = [sha256(read_bytes(path)).hexdigest() for path in files]
        digest = sha256(
            ascii((VERSION, stated, contents, list(self.content))).encode()
        ).hexdigest()[:_HASH_LENGTH]
        stem = Path(self.env.doctreedir, "tileprint", f"tileprint-{digest}")
        svg, pdf, alt = (Path(f"{stem}{ending}") for ending in (".svg", ".pdf", "-alt.txt"))
        if not (svg.exists() and pdf.exists() and alt.exists()):
            drawing = figure.drawing()
            with Staging() as staging:  # Whole files only, so parallel builders may race.
                staging.add(svg, drawing.render("svg"))
                staging.add(pdf, _as_pdf(drawing))
                staging.add(alt, drawing.alt_text.encode(errors="replace"))
        return stem, alt.read_text(encoding="utf-8")

    def _figure(self, uri: str, alt: str) -> nodes.figure:
        image = nodes.image(uri=uri, alt=self.options.get("alt", alt))
        figure = nodes.figure("", image, classes=["tileprint", *self.options.get("class", ())])
        for node, name in ((image, "width"), (figure, "align")):
            self.set_source_info(node)
            if name in self.options:
                node[name] = self.options[name]
        if text := self.options.get("caption"):
            words, problems = self.state.inline_text(text, self.lineno)
            caption = nodes.caption(text, "", *words, *problems)
            self.set_source_info(caption)
            figure += caption
        self.add_name(figure)
        return figure

    def _warn(self, problem: object) -> None:
        _log.warning(
            "%s", problem, location=self.get_location(), type="tileprint", subtype="figure"
        )


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_directive("tileprint", TileprintDirective)
    return {
        "version": VERSION,
        # A change here makes Sphinx read every page again, so a new release redraws its figures.
        "env_version": int(sha256(VERSION.encode()).hexdigest()[:8], 16),
        "parallel_read_safe": True,
        "parallel_write_safe": True,
    }
