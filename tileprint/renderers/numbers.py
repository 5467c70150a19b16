"""Numbers as text, for the vector formats."""


def short(value: float) -> str:
    """Three decimals at most: a micron, or less, in the units that we write."""
    text = f"{value:.3f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


class Axis(dict[float, str]):
    """Coordinates as text, each worked out once: a grid has few different ones."""

    def __init__(self, origin: float = 0.0, scale: float = 1.0):
        self._origin = origin
        self._scale = scale

    def __missing__(self, offset: float) -> str:
        text = self[offset] = short(self._origin + offset * self._scale)
        return text
