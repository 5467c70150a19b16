"""The Python-Markdown extension ``tileprint``: a fenced block of options becomes inline SVG."""

import re
from html import escape
from pathlib import Path
from typing import Any

from tileprint.errors import InputError, TileprintError, quoted
from tileprint.integrations.fences import Fence, fences
from tileprint.integrations.figures import Figure, missing_extra
from tileprint.options.parse import canonical
from tileprint.options.table import spec_for

try:
    from markdown import Markdown
    from markdown.extensions import Extension
    from markdown.preprocessors import Preprocessor
except ImportError:
    raise missing_extra("markdown") from None

_PRIORITY = 28
"""After whitespace is normalized (30), and before fenced_code and SuperFences (25)."""
_OURS = re.compile(r"tileprint|\{\s*\.tileprint\s*\}")
_OPTION = re.compile(r"([\w-]+)\s*(?::\s*(.*))?")
_MAP_LINE = re.compile(r"[.#*Ss][.#*Ss\s]*")
_IN_QUOTES = re.compile(r"""(["'])((?:(?!\1).)*)\1""")


class TileprintExtension(Extension):
    def __init__(self, **settings: Any):
        self.config = {"base_path": [".", "The folder that files in a block are relative to."]}
        super().__init__(**settings)

    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(_Figures(md, self), "tileprint", _PRIORITY)


class _Figures(Preprocessor):
    def __init__(self, md: Markdown, extension: Extension):
        super().__init__(md)
        self._extension = extension

    def run(self, lines: list[str]) -> list[str]:
        result = list(lines)
        for fence in reversed([fence for fence in fences(lines) if _OURS.fullmatch(fence.info)]):
            try:
                html = self._figure(fence)
            except TileprintError as error:
                raise type(error)(
                    f"The tileprint block at line {fence.start + 1}: {error}"
                ) from None
            blank, stashed = fence.prefix.rstrip(), self.md.htmlStash.store(html)
            result[fence.start : fence.end] = [blank, fence.prefix + stashed, blank]
        return result

    def _figure(self, fence: Fence) -> str:
        if not fence.closed:
            raise InputError("It has no end. Close it with the same marks that open it.")
        start = _start_of_map(fence.body)
        written = _options(fence.body[:start])
        alt, caption = written.pop("alt", None), written.pop("caption", None)
        # MkDocs' `!relative` is a path that follows the current page, so it is read each time.
        folder = Path(self._extension.getConfig("base_path"))
        svg = Figure.of(written, folder, fence.body[start:]).drawing().inline_svg(alt)
        words = f"<figcaption>{escape(caption)}</figcaption>" if caption else ""
        return f'<figure class="tileprint">{svg}{words}</figure>'


def _start_of_map(lines: list[str]) -> int:
    """A map comes last, after a blank line. A comment also starts with #, but goes on in words."""
    for index, line in enumerate(lines):
        is_first = index == 0 or not lines[index - 1].strip()
        rest = "".join(lines[index:])
        if is_first and _MAP_LINE.fullmatch(line) and "." in rest and ":" not in rest:
            return index
    return len(lines)


def _options(lines: list[str]) -> dict[str, str]:
    """Lines of ``option: value``. A flag may stand alone, and a repeatable option may repeat."""
    written: dict[str, str] = {}
    for line in map(str.strip, lines):
        if not line or line.startswith("#"):
            continue
        match = _OPTION.fullmatch(line)
        if not match:
            raise InputError(f"{quoted(line)} is not 'option: value'. Write it as in 'k: 3'.")
        name, value = canonical(match[1]), match[2] or ""
        spec = spec_for(name)
        if in_quotes := _IN_QUOTES.fullmatch(value):
            value = in_quotes[2]
        if name in written:
            if not (spec and spec.repeats):
                raise InputError(f"{quoted(name)} is given twice. Keep one.")
            value = f"{written[name]}; {value}"
        written[name] = value or ("yes" if spec and spec.is_flag else "")
    return written


def makeExtension(**settings: Any) -> TileprintExtension:
    """Lets the extension be named by its module, too."""
    return TileprintExtension(**settings)
