"""Draw merge sort's splits and merges, for any list.

python merge_sort.py 23 3 45 7 6 11 14 12 -o merge-sort.pdf
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass

from tileprint import TileprintError
from tileprint.plugin import Page, Polygon, Shape, Text, draw, rectangle

INK, MUTED = "#1b2430", "#5d6978"
SPLIT, SINGLE, MERGED = "#bfe0f7", "#f8d9ac", "#c5e8ce"
MARGIN, CAPTIONS, TOP, PITCH, BOX, GAP, SIZE = 10, 16, 24, 15, 8, 4, 3.6


@dataclass(frozen=True)
class SortCall:
    """One call of the sort: where its items start, what it was given, and what it returned."""

    start: int
    given: list[float]
    result: list[float]
    halves: tuple["SortCall", ...] = ()

    @property
    def height(self) -> int:
        return 1 + max(half.height for half in self.halves) if self.halves else 0


def merge_sort(items: list[float], start: int = 0) -> SortCall:
    if len(items) <= 1:
        return SortCall(start, items, items)
    middle = len(items) // 2
    left, right = merge_sort(items[:middle], start), merge_sort(items[middle:], start + middle)
    return SortCall(start, items, merge(left.result, right.result), (left, right))


def merge(left: list[float], right: list[float]) -> list[float]:
    merged, i, j = [], 0, 0
    while i < len(left) and j < len(right):
        if right[j] < left[i]:
            merged.append(right[j])
            j += 1
        else:
            merged.append(left[i])
            i += 1
    return merged + left[i:] + right[j:]


def handout(items: list[float]) -> Page:
    """Draw the sort: splits run down to single items in the middle row, and merges run below."""
    root = merge_sort(items)
    middle_row = root.height
    box = max(BOX, 2 + 0.64 * SIZE * max((len(str(item)) for item in items), default=0))

    def center(call: SortCall) -> float:
        return MARGIN + CAPTIONS + (call.start + len(call.given) / 2) * (box + GAP)

    def boxes(call: SortCall, values: list[float], row: int, fill: str) -> Iterator[Shape]:
        for index, value in enumerate(values):
            x, y = center(call) + (index - len(values) / 2) * box, TOP + row * PITCH
            yield rectangle(x, y, box, BOX, fill, INK)
            yield Text(x + box / 2, y + BOX / 2 + SIZE / 3, str(value), SIZE, INK, anchor="middle")

    def link(upper: SortCall, upper_row: int, lower: SortCall, lower_row: int) -> Polygon:
        ends = (
            (center(upper), TOP + upper_row * PITCH + BOX),
            (center(lower), TOP + lower_row * PITCH),
        )
        return Polygon(ends, stroke=MUTED, closed=False)

    def tree(call: SortCall, depth: int) -> Iterator[Shape]:
        if not call.halves:
            yield from boxes(call, call.given, middle_row, SINGLE)
            return
        for half in call.halves:
            row = depth + 1 if half.halves else middle_row
            yield link(call, depth, half, row)
            yield link(half, 2 * middle_row - row, call, 2 * middle_row - depth)
            yield from tree(half, depth + 1)
        yield from boxes(call, call.given, depth, SPLIT)
        yield from boxes(call, call.result, 2 * middle_row - depth, MERGED)

    shapes = [Text(MARGIN, 16, "Merge sort", 6, INK, bold=True), *tree(root, 0)]
    for row in range(2 * middle_row):
        caption = "split" if row < middle_row else "merge"
        shapes.append(Text(MARGIN, TOP + row * PITCH + (PITCH + BOX) / 2 + 1, caption, 3.2, MUTED))
    width = 2 * MARGIN + CAPTIONS + max(len(items), 2) * (box + GAP)
    return Page(width, TOP + 2 * middle_row * PITCH + BOX + MARGIN, shapes)


def number(text: str) -> float:
    return int(text) if text.lstrip("+-").isdigit() else float(text)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Draw merge sort's splits and merges.")
    parser.add_argument("items", nargs="*", type=number, default=[23, 3, 45, 7, 6, 11, 14, 12])
    parser.add_argument("-o", "--output", default="merge-sort.pdf")
    arguments = parser.parse_args()
    try:
        draw([handout(arguments.items)], title="Merge sort").save(arguments.output)
    except TileprintError as error:
        parser.error(str(error))
