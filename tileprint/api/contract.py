"""The checks that every renderer must pass, the built-in ones and other people's alike."""

from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from io import BytesIO, StringIO

from tileprint.api.drawing import source_of
from tileprint.api.make import make
from tileprint.errors import OutputError
from tileprint.options.table import Keywords
from tileprint.pipeline.saving import Purpose
from tileprint.renderers.protocol import Document, Renderer
from tileprint.renderers.registry import renderer_named, vetted

_SAMPLES: dict[str, Keywords] = {
    "a yard with no tiles": {"k": 0, "statue": (0, 0)},
    "a small sheet": {"k": 2, "statue": (1, 2)},
    "the same sheet with the statue moved": {"k": 2, "statue": (3, 0)},
    "a transparent figure of dominoes, a block and a filler": {
        "size": "5x3",
        "piece": "domino",
        "block": "1,1,2x1",
        "fillers": True,
        "layout": "figure",
        "transparent": True,
    },
    "a window with sizes, under an awkward title": {
        "k": 20,
        "statue": (9, 9),
        "window": "7,7,4x4",
        "cell": "1ft",
        "title": "<b>R&D</b> (50% of {x}\\_y) Zoë Иван",
    },
}
_WHOLE_YARD_K = 4


def check_renderer(renderer: Renderer | type[Renderer] | str) -> None:
    """Raise `OutputError` unless a renderer, or the installed one of that name, keeps the contract.

    It must draw every sample, write the same bytes each time and other bytes for another
    drawing, use every page that it is given, leave its stream open, and print nothing.
    """
    name = (
        renderer
        if isinstance(renderer, str)
        else getattr(renderer, "__name__", type(renderer).__name__)
    )
    subject = renderer_named(renderer) if isinstance(renderer, str) else vetted(name, renderer)
    faults = []
    seen: dict[bytes, str] = {}
    for sample, document in _documents(subject.takes):
        try:
            data = _twice(subject, document)
        except Exception as error:
            faults.append(f"On {sample}: {str(error) or type(error).__name__}")
            continue
        if data in seen:
            faults.append(f"It writes the same bytes for {sample} as for {seen[data]}.")
        seen[data] = sample
    if faults:
        raise OutputError("\n".join([f"The renderer {name} breaks the contract.", *faults]))


def _documents(takes: str) -> Iterator[tuple[str, Document]]:
    documents = []
    for sample, options in _SAMPLES.items():
        if takes == "tiling" and "window" in options:  # Some data formats need the whole yard.
            options = {**options, "k": _WHOLE_YARD_K}
        documents.append(source_of(make(**options))(Purpose(takes)))
        yield sample, documents[-1]
    if takes in ("pages", "frames", "screen"):
        first, second = documents[1:3]
        yield "two pages", replace(first, pages=[first.pages[0], second.pages[0]])


def _twice(renderer: Renderer, document: Document) -> bytes:
    streams, printed = (BytesIO(), BytesIO()), StringIO()
    with redirect_stdout(printed), redirect_stderr(printed):
        for out in streams:
            renderer.render(document, out)
    if any(out.closed for out in streams):
        raise OutputError("it closes the stream that it is given.")
    first, second = (out.getvalue() for out in streams)
    if printed.getvalue():
        raise OutputError("it prints.")
    if not first:
        raise OutputError("it writes nothing.")
    if first != second:
        raise OutputError("it writes other bytes the second time.")
    return first
