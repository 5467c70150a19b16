"""The order of mixed directions, by Unicode's bidirectional algorithm."""

import re
from collections.abc import Sequence
from unicodedata import bidirectional

LEFT_TO_RIGHT, RIGHT_TO_LEFT = "\u200e", "\u200f"
"""Unicode's invisible direction marks. A mark at the start of a line settles its direction."""

_TURNING = frozenset(("R", "AL", "AN", "RLE", "RLO", "RLI"))
_AS_TAGS = {ord(char): 0xE0000 + ord(char) for char in "<>0123456789"}
_FROM_TAGS = {tag: code for code, tag in _AS_TAGS.items()}
_NUMBER = re.compile("[\U000e003c\U000e003e][\U000e0030-\U000e0039]+.")
_UNFIT = re.compile("[\x00-\x1f\x85\u2029\ud800-\udfff\U000e0000-\U000e007f]")


def is_right_to_left(text: str) -> bool:
    """Return whether a line as a whole runs right to left, as its first letter does."""
    if _runs_one_way(text):
        return False
    from bidi import get_base_level

    return bool(get_base_level(_UNFIT.sub("", text)))


def visual_order(clusters: Sequence[str]) -> list[tuple[int, bool]]:
    """Return each cluster's index and whether it runs right to left, in order from the left.

    python-bidi gives only the reordered string. So each cluster is followed by its number in tag
    characters, which the algorithm ignores, and which move and turn with what they follow.
    """
    text = "".join(clusters)
    if _runs_one_way(text):
        return [(index, False) for index in range(len(clusters))]
    from bidi import get_display

    numbered = "".join(
        _UNFIT.sub("", cluster) + f"<{index}>".translate(_AS_TAGS)
        for index, cluster in enumerate(clusters)
    )
    # A closing mark keeps the last cluster's number from taking the direction of the whole line.
    shown = get_display(numbered + (RIGHT_TO_LEFT if is_right_to_left(text) else LEFT_TO_RIGHT))
    numbers = (found.translate(_FROM_TAGS) for found in _NUMBER.findall(str(shown)))
    return [(int(n[1:-1]), False) if n[0] == "<" else (int(n[-2:0:-1]), True) for n in numbers]


def _runs_one_way(text: str) -> bool:
    return text.isascii() or _TURNING.isdisjoint(map(bidirectional, text))
