"""Warn of the phrases that a user's wording file leaves in English."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Sequence

from tileprint import builtin
from tileprint.drawing.page import Page
from tileprint.drawing.shapes import Labels, SlantedText, Text
from tileprint.drawing.wording import Wording
from tileprint.errors import TileprintWarning, listed
from tileprint.renderers.protocol import Document
from tileprint.renderers.registry import renderer_named


def warn_of_untranslated(outputs: Iterable[tuple[Document, str]]) -> None:
    """Give one warning that names the English phrases in these documents, each in its format.

    Call this after rendering, since a workbook asks for its phrases only as it is written.
    """
    keys_by_file: defaultdict[str, set[str]] = defaultdict(set)
    for document, format in outputs:
        wording = document.data.wording if document.data else document.wording
        if wording and wording.untranslated:
            has_controls = renderer_named(format).takes == "screen"
            keys_by_file[wording.file] |= _english_in(document, wording, has_controls)
    for file, keys in keys_by_file.items():
        if keys:
            warnings.warn(_message(file, keys), TileprintWarning, stacklevel=4)


def _english_in(document: Document, wording: Wording, has_controls: bool) -> set[str]:
    """Return the keys of the untranslated phrases that a reader of the document will see.

    Layout also asks for phrases that it does not draw, such as those of the alt text, so pictures
    are searched for each phrase. A workbook and a web page have words outside of any picture, and
    there every phrase that was asked for counts.
    """
    # This comes first, since laying out the pages is what fills `wording.english_said`.
    drawn = _text_of(document.pages)
    if document.data or has_controls:
        return set(wording.english_said)
    return {
        key
        for key, texts in wording.english_said.items()
        if not key.startswith("screen.") and any(_squeezed(text) in drawn for text in texts)
    }


def _text_of(pages: Sequence[Page]) -> str:
    """Return all the text on the pages with no spaces, so that wrapped lines join up again."""
    lines: list[str] = []
    for shape in (shape for page in pages for shape in page.shapes):
        if isinstance(shape, Text | SlantedText):
            lines += [text.text for text in shape.expand()]
        elif isinstance(shape, Labels):
            lines += set(shape.texts)
    return _squeezed("".join(lines))


def _squeezed(text: str) -> str:
    """Return `text` without its spaces, or the marks of direction that start wrapped lines."""
    return re.sub(r"[\s\u200e\u200f]", "", text)


def _message(file: str, keys: set[str]) -> str:
    tables = []
    for table, phrases in builtin.load("wording").items():
        if names := [name for name in phrases if f"{table}.{name}" in keys]:
            tables.append(f"{', '.join(names)} under [{table}]")
    bases = listed(f'"{code}"' for code in builtin.languages())
    return (
        f"{file} leaves out phrases, which stay in English here: {'; '.join(tables)}. Add them, "
        f"as in 'tileprint template wording', or start the file with base = {bases}."
    )
