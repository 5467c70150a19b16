"""The parts that the screens of plans, puzzles and steps have in common."""

import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from hashlib import sha256

from tileprint.drawing.panel import Panel
from tileprint.drawing.screen import Fact, Screen, Topic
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
    """Return the key to store progress under: a hash of the title, the fields and `facts`.

    The facts must be plain numbers, strings and lists. Changing what goes into a key, or how it
    is written, loses every reader's progress.
    """
    return _hashed(json.dumps([look.options.title, look.options.field, facts]))


def former_key_of(look: Look, *facts: object) -> str:
    """Return the key under which pages of the first release stored progress for these `facts`."""
    return _hashed(repr((look.options.title, look.options.field, facts)))


def _hashed(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def pitch_for(box: Box) -> float:
    """Return a square's side. On a screen, it only sets how large text is beside the squares."""
    return max(_LEAST_PITCH, min(_EASY_SIDE // max(box.rows, box.cols), _MOST_PITCH))


def located(scene: Scene, frame: Callable[[Scene], Panel]) -> tuple[Panel, Point]:
    """Return the panel ``frame(scene)``, and where the scene's origin is in that panel."""
    panel = frame(replace(scene, over=[*scene.over, lambda _: [Link(0, 0, 0, 0, 0)]]))
    shapes = list(panel.shapes)
    (pin,) = (shape for shape in shapes if isinstance(shape, Link))
    return replace(panel, shapes=[shape for shape in shapes if shape is not pin]), (pin.x, pin.y)


def legend_section(look: Look, entries: Iterable[Entry]) -> Topic:
    lines = [Fact(entry.words, count_text(entry.count), entry.swatch) for entry in entries]
    return Topic(look.say("legend.heading"), lines if look.legend else [])


def notes_section(look: Look, notes: Iterable[str]) -> Topic:
    return Topic(look.say("notes.heading"), list(map(Fact, notes)))
