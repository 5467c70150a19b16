"""Numbers as text, for the vector formats."""


def short(value: float) -> str:
    """Write a number with at most three decimals, which is a micron or less in our units."""
    text = f"{value:.3f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


class Axis(dict[float, str]):
    """A cache from offsets along an axis to their coordinates as text. A grid has few of them."""

    def __init__(self, origin: float = 0.0, scale: float = 1.0):
        self._origin = origin
        self._scale = scale

    def __missing__(self, offset: float) -> str:
        text = self[offset] = short(self._origin + offset * self._scale)
        return text
