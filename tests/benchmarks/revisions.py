"""Count the tiles that change when a statue moves. The figures are in docs/plans.md."""

import json
import statistics
import sys
import time
from random import Random

import tileprint

CASES = [
    (30, 40, True, 150),
    (32, 32, True, 150),
    (256, 256, True, 12),
    (30, 40, False, 12),
    (256, 256, False, 4),
]
"""Rows, columns, whether the move is of one square, and the number of trials."""


def moves(rows, cols, is_near):
    rng = Random(1)
    while True:
        row, col = rng.randrange(rows), rng.randrange(cols)
        down, right = rng.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        to = (row + down, col + right) if is_near else (rng.randrange(rows), rng.randrange(cols))
        if 0 <= to[0] < rows and 0 <= to[1] < cols:
            yield (row, col), to


def trial(size, before, after):
    old = json.loads(tileprint.make(size=size, statue=before, fillers=True).render("json"))
    start = time.process_time()
    lifted = len(tileprint.make(plan=old, keep="none", statue=after).to_lift)
    return lifted, time.process_time() - start


if __name__ == "__main__":
    for rows, cols, is_near, count in CASES:
        squares = moves(rows, cols, is_near)
        lifted, times = zip(
            *(trial((rows, cols), *next(squares)) for _ in range(count)), strict=True
        )
        sys.stdout.write(
            f"{rows}x{cols}, {'one square' if is_near else 'anywhere'}: median "
            f"{statistics.median(lifted):g}, most {max(lifted)}, slowest {max(times):.1f} s\n"
        )
