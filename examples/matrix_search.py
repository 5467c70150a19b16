"""Search a matrix whose rows and columns are sorted, two ways, and draw them side by side.

python matrix_search.py 13 --matrix "1 4 7 / 2 5 8 / 3 6 13" -o matrix-search.pdf
"""

import argparse
import textwrap
from collections.abc import Iterator
from itertools import chain, pairwise, product

from tileprint import TileprintError
from tileprint.plugin import Page, Shape, Text, draw, rectangle

Matrix = list[list[int]]
Square = tuple[int, int]
Probe = tuple[Square, list[Square]]
"""A square that was looked at, and the squares that this ruled out."""

EXAMPLE = "1 4 7 11 15 / 2 5 8 12 19 / 3 6 9 16 22 / 10 13 14 17 24 / 18 21 23 26 30"
INK, MUTED = "#1b2430", "#5d6978"
PROBED, FOUND, DROPPED = "#bfe0f7", "#8fd6a4", "#e6e8ec"
MARGIN, TOP, GUTTER, LINE, SIZE, SMALL = 10, 38, 12, 4.6, 4.2, 3.0


def drop_quadrants(matrix: Matrix, target: int) -> list[Probe]:
    """Return the probes of a search that looks at the middle, and rules out one quadrant.

    That quadrant is all too small or all too large. What is left is searched in the same way.
    """
    probes: list[Probe] = []

    def search(rows: range, cols: range) -> bool:
        if not (rows and cols):
            return False
        i, j = (len(rows) - 1) // 2, (len(cols) - 1) // 2
        value = matrix[rows[i]][cols[j]]
        if value == target:
            probes.append(((rows[i], cols[j]), []))
            return True
        if value < target:
            dropped, rest = (
                (rows[: i + 1], cols[: j + 1]),
                [(rows[: i + 1], cols[j + 1 :]), (rows[i + 1 :], cols)],
            )
        else:
            dropped, rest = (rows[i:], cols[j:]), [(rows[i:], cols[:j]), (rows[:i], cols)]
        probes.append(((rows[i], cols[j]), list(product(*dropped))))
        return any(search(*part) for part in rest)

    search(range(len(matrix)), range(len(matrix[0])))
    return probes


def walk_from_corner(matrix: Matrix, target: int) -> list[Probe]:
    """Return the probes of a search that starts at the top right.

    A value that is too large rules out its column, and one that is too small rules out its row.
    """
    probes: list[Probe] = []
    row, col = 0, len(matrix[0]) - 1
    while row < len(matrix) and col >= 0:
        if matrix[row][col] == target:
            return [*probes, ((row, col), [])]
        if matrix[row][col] > target:
            probes.append(((row, col), [(r, col) for r in range(row, len(matrix))]))
            col -= 1
        else:
            probes.append(((row, col), [(row, c) for c in range(col + 1)]))
            row += 1
    return probes


def panel(
    matrix: Matrix, target: int, probes: list[Probe], left: float, box: float
) -> Iterator[Shape]:
    order = {square: number for number, (square, _) in enumerate(probes, 1)}
    dropped = set(chain.from_iterable(squares for _, squares in probes))
    for row, col in product(range(len(matrix)), range(len(matrix[0]))):
        value, x, y = matrix[row][col], left + col * box, TOP + row * box
        fill = DROPPED if (row, col) in dropped else "#ffffff"
        if (row, col) in order:
            fill = FOUND if value == target else PROBED
        yield rectangle(x, y, box, box, fill, INK)
        yield Text(x + box / 2, y + box / 2 + SIZE / 2, str(value), SIZE, INK, anchor="middle")
        if (row, col) in order:
            yield Text(x + 1, y + SMALL + 0.3, str(order[row, col]), SMALL, INK, bold=True)


def handout(matrix: Matrix, target: int) -> Page:
    box = max(14, 3 + 0.64 * SIZE * max(len(str(value)) for value in chain(*matrix)))
    width, foot = max(70, box * len(matrix[0])), TOP + box * len(matrix) + 1.5 * LINE
    note = "Corner numbers count the probes. Gray squares are ruled out unseen."
    shapes: list[Shape] = [
        Text(MARGIN, 16, f"Search a sorted matrix for {target}", 6, INK, bold=True),
        Text(MARGIN, 22.5, note, 3.2, MUTED),
    ]
    ways = {"Drop a quadrant": drop_quadrants, "Walk from the corner": walk_from_corner}
    bottom = foot
    for index, (name, search) in enumerate(ways.items()):
        left, probes = MARGIN + index * (width + GUTTER), search(matrix, target)
        values = [matrix[row][col] for (row, col), _ in probes]
        outcome = "Found" if values[-1] == target else "Not there"
        story = f"{outcome}, at probe {len(values)}: {', '.join(map(str, values))}"
        lines = textwrap.wrap(story, int(width / 1.7))
        shapes += [
            Text(left, TOP - 3, name, SIZE, INK, bold=True),
            *panel(matrix, target, probes, left, box),
        ]
        shapes += [Text(left, foot + i * LINE, line, 3.2, INK) for i, line in enumerate(lines)]
        bottom = max(bottom, foot + (len(lines) - 1) * LINE)
    return Page(2 * (MARGIN + width) + GUTTER, bottom + MARGIN, shapes)


def sorted_matrix(text: str) -> Matrix:
    matrix = [[int(value) for value in row.split()] for row in text.split("/")]
    lines = [*matrix, *zip(*matrix, strict=True)]
    if not matrix[0] or any(a > b for line in lines for a, b in pairwise(line)):
        raise argparse.ArgumentTypeError("every row and every column must be sorted")
    return matrix


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Draw two searches of a sorted matrix.")
    parser.add_argument("target", nargs="?", type=int, default=13)
    parser.add_argument("--matrix", type=sorted_matrix, default=EXAMPLE, help="rows, split by /")
    parser.add_argument("-o", "--output", default="matrix-search.pdf")
    arguments = parser.parse_args()
    try:
        page = handout(arguments.matrix, arguments.target)
        draw([page], title="Search a sorted matrix").save(arguments.output)
    except TileprintError as error:
        parser.error(str(error))
