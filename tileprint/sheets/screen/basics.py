"""What every screen starts from."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from hashlib import sha256

from tileprint.drawing.panel import Panel
from tileprint.drawing.screen import Line, Screen, Section
from tileprint.drawing.shapes import Link, Point
from tileprint.model.yard import Box
from tileprint.sheets.picture.contents import Entry, count_text
from tileprint.sheets.picture.look import Look
from tileprint.sheets.picture.scene import Scene

_COLORS = ("background", "ink", "muted", "rule", "accent")
_TABLE = "screen."
_LEAST_PITCH, _MOST_PITCH = 6.0, 12.0
_EASY_SIDE = 100.0


def screen_for(look: Look) -> Screen:
    keys = [key for key in look.wording.phrases if key.startswith(_TABLE)]
    words = {key.removeprefix(_TABLE): look.say(key) for key in keys}
    return Screen({name: getattr(look.theme, name) for name in _COLORS}, words)


def key_of(look: Look, *facts: object) -> str:
    """Another theme, wording or font leaves it as it was, so a reader keeps their progress."""
    return sha256(repr((look.options.title, look.options.field, facts)).encode()).hexdigest()[:16]


def pitch_for(box: Box) -> float:
    """A screen has no size of its own: this only sets how large lettering is beside the squares."""
    return max(_LEAST_PITCH, min(_EASY_SIDE // max(box.rows, box.cols), _MOST_PITCH))


def located(scene: Scene, frame: Callable[[Scene], Panel]) -> tuple[Panel, Point]:
    """The panel that `frame` makes of a scene, and where in it the scene's 0, 0 has come to lie."""
    panel = frame(replace(scene, over=[*scene.over, lambda _: [Link(0, 0, 0, 0, 0)]]))
    shapes = list(panel.shapes)
    (pin,) = (shape for shape in shapes if isinstance(shape, Link))
    return replace(panel, shapes=[shape for shape in shapes if shape is not pin]), (pin.x, pin.y)


def legend_section(look: Look, entries: Iterable[Entry]) -> Section:
    lines = [Line(entry.words, count_text(entry.count), entry.swatch) for entry in entries]
    return Section(look.say("legend.heading"), lines if look.legend else [])


def notes_section(look: Look, notes: Iterable[str]) -> Section:
    return Section(look.say("notes.heading"), list(map(Line, notes)))
