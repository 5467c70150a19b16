"""The file as a plain document, which is all that a viewer shows if it runs no scripts.

The scripts copy the tables and the cuts from this markup, so those are written only once.
"""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from io import BytesIO

from tileprint.drawing.font import Font
from tileprint.drawing.page import Page
from tileprint.drawing.panel import Panel
from tileprint.drawing.pen import printable
from tileprint.drawing.screen import Cut, Fact, Screen, Topic
from tileprint.renderers.protocol import Document
from tileprint.renderers.svg import SvgRenderer

_EDGE = 0.25
"""The margin round a small picture, for the half of each line that lies outside the picture."""
_WIDEST_FITTED = 300.0
"""The widest picture, in millimeters, that is fitted to the screen.

A wider one would be unreadable on a phone even when zoomed, so it scrolls sideways.
"""
_PIXELS_PER_MM = 1.5
_LONGEST_SHORT_VALUE = 12
_MOST_COPIES = 40_000
"""The document leaves out pages to stay within this many copies of shapes, about 1.5 MB."""


def text_of(words: str) -> str:
    """Return words as markup that shows them as they are."""
    return escape(printable(words))


def heading_of(page: Page) -> str:
    return ", ".join(printable(title) for _, title in page.bookmarks)


def fact_markup(fact: Fact, font: Font) -> str:
    kind = "long" if len(fact.value) > _LONGEST_SHORT_VALUE else "" if fact.value else "sentence"
    picture = _small_svg(fact.picture, font, "") if fact.picture else ""
    words = _worded("span", fact.words) + _worded("b", fact.value)
    return f'<div class="{f"fact {kind}".strip()}">{picture}{words}</div>'


def document_markup(document: Document, screen: Screen, copies: Sequence[int]) -> str:
    """Return the pictures, tables and cuts. `copies` counts the shapes on each page."""
    pages = screen.frames or document.pages
    font = pages[0].font
    if screen.overview:
        pictures = _notice(screen.words["overview"]) + _figure(screen.overview, document)
    elif screen.spots is not None:
        pictures = _figure(pages[0], document)
    else:
        pictures = "".join(_many_pages(document, screen, copies))
    tables = (_table(topic, screen, font) for topic in screen.sections if topic.lines)
    return pictures + _columns(tables) + _cuts(screen, font)


def _many_pages(document: Document, screen: Screen, copies: Sequence[int]) -> Iterator[str]:
    """Yield the markup of the pupils' boards, of the steps, or of any other pages."""
    pages, shown = screen.frames or document.pages, _pages_to_show(copies)
    if len(shown) < len(pages):
        words = screen.words["some-pages"].replace("{shown}", str(len(shown)))
        yield _notice(words.replace("{pages}", str(len(pages))))
    figures = []
    for index in shown:
        page, caption = pages[index], ""
        if screen.puzzles:
            code, name, task, *_ = screen.puzzles[index]
            caption = _worded("h2", f"{code} {name}") + _worded("p", task)
        elif screen.frames:
            caption = _worded("h2", heading_of(page)) + _worded("p", page.description)
        figures.append(_figure(page, document, caption))
    is_small = len(figures) > 1 and (screen.puzzles or screen.frames)
    yield _columns(figures) if is_small else "".join(figures)


def _pages_to_show(copies: Sequence[int]) -> list[int]:
    """Return the indexes of evenly spread pages that are within the limit, with the last one."""
    possible = [index for index, count in enumerate(copies) if count <= _MOST_COPIES]
    spreads = (possible[::-every][::-1] for every in range(1, len(possible) + 1))
    return next((each for each in spreads if sum(copies[i] for i in each) <= _MOST_COPIES), [])


def _figure(page: Page, document: Document, caption: str = "") -> str:
    kind = "wide" if page.width > _WIDEST_FITTED else "fitted"
    picture = _svg(page, page.description or document.description)
    words = f"<figcaption>{caption}</figcaption>" if caption else ""
    return f'<figure class="{kind}">{words}{picture}</figure>\n'


def _table(topic: Topic, screen: Screen, font: Font) -> str:
    button = screen.buttons.get(topic.heading)
    attribute = f' data-button="{text_of(button)}"' if button else ""
    facts = "".join(fact_markup(fact, font) for fact in topic.lines)
    return f'<section class="table"{attribute}>{_worded("h3", topic.heading)}{facts}</section>\n'


def _cuts(screen: Screen, font: Font) -> str:
    def card(index: int, cut: Cut) -> str:
        top = _worded("h3", cut.title) + _small_svg(cut.picture, font, cut.title)
        return f'<section class="cut" id="cut-{index}">{top}{_paragraphs(cut.notes)}</section>\n'

    if not screen.cuts:
        return ""
    top = _worded("h3", screen.words["cuts"]) + _paragraphs(screen.cut_notes)
    cards = _columns(card(index, cut) for index, cut in enumerate(screen.cuts))
    return f'<section id="cuts">{top}{cards}</section>'


def _columns(parts: Iterable[str]) -> str:
    return f'<div class="columns">{"".join(parts)}</div>\n'


def _notice(words: str) -> str:
    return f'<p class="notice" dir="auto">{text_of(words)}</p>\n'


def _paragraphs(sentences: Iterable[str]) -> str:
    return "".join(_worded("p", sentence) for sentence in sentences)


def _worded(tag: str, words: str) -> str:
    """Return an element that reads in the direction of its words, or nothing if there are none."""
    return f'<{tag} dir="auto">{text_of(words.strip())}</{tag}>' if words else ""


def _small_svg(panel: Panel, font: Font, description: str) -> str:
    padded = panel.padded(_EDGE)
    return _svg(Page(padded.width, padded.height, padded.shapes, None, font), description)


def _svg(page: Page, description: str) -> str:
    """Return an ``<svg>`` element. One with no description is hidden from screen readers."""
    width = round(page.width * _PIXELS_PER_MM) if page.width > _WIDEST_FITTED else None
    out = BytesIO()
    SvgRenderer().render(Document([page], description=description, width=width), out)
    markup = out.getvalue().decode().strip()
    return markup if description else markup.replace("<svg ", '<svg aria-hidden="true" ', 1)
