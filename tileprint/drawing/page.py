"""Pages, and sequences of them that are made one at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import cast, overload

from tileprint.drawing.font import Font, default_font
from tileprint.drawing.shapes import Polygon, Shape, Text, expanded


@dataclass(frozen=True)
class Page:
    """A rectangle of paper, in millimeters, and its shapes from back to front."""

    width: float
    height: float
    shapes: Iterable[Shape]
    """The page's shapes, which may be iterated more than once."""
    background: str | None = "#ffffff"
    """The color of the page, or None for a transparent page."""
    font: Font = field(default_factory=default_font)
    bookmarks: tuple[tuple[int, str], ...] = ()
    """The entries of the document's outline that lead to this page: a depth from 0, and a title."""
    true_size: bool = False
    """Whether the page will be measured or cut out, and so must print without shrinking."""
    description: str = ""
    """The alt text for a file of this page alone. If it is empty, the document's is used."""

    def plain_shapes(self) -> Iterator[Polygon | Text]:
        """Return the same picture as polygons and texts alone."""
        return cast(Iterator[Polygon | Text], expanded(self.shapes, ()))

    def __getstate__(self) -> dict[str, object]:
        """Return the state to pickle, with all shapes made: deferred shapes cannot be pickled."""
        return vars(self) | {"shapes": tuple(self.shapes)}


class LazyPages(Sequence[Page]):
    """Pages that are laid out when asked for and not kept, so a long set takes little memory."""

    def __init__(self, count: int, lay_out: Callable[[int], Page]):
        self._indexes = range(count)
        self._lay_out = lay_out

    def __len__(self) -> int:
        return len(self._indexes)

    def __iter__(self) -> Iterator[Page]:
        return map(self._lay_out, self._indexes)

    @overload
    def __getitem__(self, index: int) -> Page: ...
    @overload
    def __getitem__(self, index: slice) -> list[Page]: ...
    def __getitem__(self, index: int | slice) -> Page | list[Page]:
        if isinstance(index, slice):
            return list(map(self._lay_out, self._indexes[index]))
        return self._lay_out(self._indexes[index])
