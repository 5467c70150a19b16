"""One HTML file that loads nothing. Its markup, styles and scripts are in ``templates/html``."""

from typing import BinaryIO

from tileprint.drawing.screen import Screen
from tileprint.renderers.html.template import filled
from tileprint.renderers.protocol import Document


class HtmlRenderer:
    description = "A plan to walk through, puzzles to play or pages to turn, in a browser"
    suffixes = (".html", ".htm")
    takes = "screen"
    pixels = False

    def render(self, document: Document, out: BinaryIO) -> None:
        screen = document.screen or Screen()
        kind = "plan" if screen.spots is not None else "puzzle" if screen.puzzles else "pages"
        out.write(filled(kind, document, screen).encode())
