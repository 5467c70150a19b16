"""Put the markup, styles, scripts and data of one kind of page into a single file."""

import re
import zlib
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from html import escape
from io import BytesIO

from tileprint import builtin
from tileprint.drawing.color import BLACK, readable
from tileprint.drawing.pen import printable
from tileprint.drawing.screen import Screen
from tileprint.renderers.html.pictures import Json, as_json
from tileprint.renderers.protocol import Document
from tileprint.renderers.svg import SvgRenderer

_BLANK = re.compile(r"\{\{([\w.-]+)\}\}")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(.+)";\n', re.MULTILINE)
_MOST_STILL_COPIES = 5000
_LARGEST_PLAIN = 400_000
"""More data is compressed. Less is not, since older tablets cannot unpack it."""


def filled(kind: str, document: Document, screen: Screen, content: Json) -> str:
    """The page whose own files are ``{kind}.html``, ``{kind}.css`` and ``{kind}.js``."""
    texts = {
        **screen.words,
        "title": document.title,
        "description": document.description,
        "remark": screen.remark,
    }
    blanks = {name: escape(printable(text)) for name, text in texts.items()}
    style = _variables(screen.colors) + _read("page.css") + _read(f"{kind}.css")
    script = "".join(_modules(f"{kind}.js").values())
    blanks |= {
        "policy": f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "base-uri 'none'; form-action 'none'",
        "style": f"<style>{style}</style>",
        "data": f'<script id="data" type="application/json">{_packed(content)}</script>',
        "script": f'<script type="module">{script}</script>',
        "still": _still(document, content),
    }
    return _fill("page.html", blanks | {"body": _fill(f"{kind}.html", blanks)})


def _still(document: Document, content: Json) -> str:
    """A small, single picture as SVG, for the previews of phones, which run no scripts."""
    copies = sum(len(shape["at"]) // 2 for shape in content["shapes"])
    if len(document.pages) > 1 or copies > _MOST_STILL_COPIES:
        return ""
    out = BytesIO()
    SvgRenderer().render(document, out)
    return out.getvalue().decode()


def _read(name: str) -> str:
    return (builtin.FOLDER / "html" / name).read_text("utf-8")


def _fill(name: str, blanks: Mapping[str, str]) -> str:
    """Each ``{{blank}}`` of a template is one of `blanks`, or another template."""
    return _BLANK.sub(
        lambda blank: _fill(blank[1], blanks) if "." in blank[1] else blanks[blank[1]], _read(name)
    )


def _modules(name: str) -> dict[str, str]:
    """A script, after all that it imports. They become one module, so their names must differ."""
    source = _read(name)
    modules: dict[str, str] = {}
    for imported in _IMPORT.findall(source):
        modules |= _modules(imported)
    return modules | {name: _IMPORT.sub("", source)}


def _variables(colors: Mapping[str, str]) -> str:
    """Controls are lettered in these colors and on them, so each must stand out."""
    ground = colors["background"]
    shown = {
        name: color if name in ("background", "rule") else readable(color, ground)
        for name, color in colors.items()
    }
    variables = " ".join(f"--{name}: {color};" for name, color in shown.items())
    scheme = "light" if readable(BLACK, ground) == BLACK else "dark"
    return f":root {{ color-scheme: {scheme}; {variables} }}\n"


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def _packed(content: Json) -> str:
    """JSON with no ``<`` to end its element: the content, or a string of it compressed."""
    text = as_json(content)
    if len(text) > _LARGEST_PLAIN:
        return as_json(b64encode(zlib.compress(text.encode())).decode())
    return text.replace("<", r"\u003c")
