"""Put the markup, styles, scripts and data of one kind of page into a single file."""

import re
import zlib
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256

from tileprint import builtin
from tileprint.drawing.color import BLACK, readable
from tileprint.drawing.screen import Screen
from tileprint.renderers.html.content import content_of, copies_on_pages
from tileprint.renderers.html.markup import document_markup, text_of
from tileprint.renderers.html.pictures import Json, as_json
from tileprint.renderers.protocol import Document

_BLANK = re.compile(r"\{\{([\w.-]+)\}\}")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(.+)";\n', re.MULTILINE)
_LARGEST_PLAIN = 400_000
"""Only data of more bytes than this is compressed, since older tablets cannot unpack it."""


def filled(kind: str, document: Document, screen: Screen) -> str:
    """Return the page whose own files are ``{kind}.html``, ``{kind}.css`` and ``{kind}.js``."""
    content = content_of(document, screen)
    texts = {
        **screen.words,
        "title": document.title,
        "description": document.description,
        "remark": screen.remark,
    }
    blanks = {name: text_of(text) for name, text in texts.items()}
    style = _variables(content["colors"]) + _read("page.css") + _read(f"{kind}.css")
    script = "".join(_modules(f"{kind}.js").values())
    blanks |= {
        "policy": f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "base-uri 'none'; form-action 'none'",
        "style": f"<style>{style}</style>",
        "data": f'<script id="data" type="application/json">{_packed(content)}</script>',
        "script": f'<script type="module">{script}</script>',
        "document": document_markup(document, screen, copies_on_pages(content)),
    }
    return _fill("page.html", blanks | {"controls": _fill(f"{kind}.html", blanks)})


def _read(name: str) -> str:
    return (builtin.FOLDER / "html" / name).read_text("utf-8")


def _fill(name: str, blanks: Mapping[str, str]) -> str:
    """Return a template with each ``{{blank}}`` filled from `blanks`, or by another template."""
    return _BLANK.sub(
        lambda blank: _fill(blank[1], blanks) if "." in blank[1] else blanks[blank[1]], _read(name)
    )


def _modules(name: str) -> dict[str, str]:
    """Return the source of a script and of all that it imports, by file name, imports first.

    The sources are joined into one module, so their top-level names must differ.
    """
    source = _read(name)
    modules: dict[str, str] = {}
    for imported in _IMPORT.findall(source):
        modules |= _modules(imported)
    return modules | {name: _IMPORT.sub("", source)}


def _variables(colors: Mapping[str, str]) -> str:
    """Return the style rule that makes each color a CSS variable."""
    variables = " ".join(f"--{name}: {color};" for name, color in colors.items())
    scheme = "light" if readable(BLACK, colors["background"]) == BLACK else "dark"
    return f":root {{ color-scheme: {scheme}; {variables} }}\n"


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def _packed(content: Json) -> str:
    """Return the content as JSON, compressed if it is large, with no ``<`` to end its element."""
    text = as_json(content)
    if len(text) > _LARGEST_PLAIN:
        return as_json(b64encode(zlib.compress(text.encode())).decode())
    return text.replace("<", r"\u003c")
