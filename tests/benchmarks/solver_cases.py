"""Time the solvers in process, in CPU seconds, and print a Markdown table."""

import multiprocessing
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from pathlib import Path

from pysat.solvers import Cadical195

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.sample_yards import rooms, saved, speckled

from tileprint.model.tile import OFFSETS, Piece
from tileprint.solvers.choose import solve


def plain_cadical(yard):
    """The baseline: a variable for each place a tile fits, and exactly one on each square."""
    tiles_on = {square: [] for square in sorted(set(yard.box.squares()) - set(yard.holes()))}
    shapes = [OFFSETS[shape] for shape in Piece.TROMINO.shapes]
    tiles = (
        [(top + down, left + right) for down, right in shape]
        for top, left in yard.box.squares()
        for shape in shapes
    )
    fitting = (tile for tile in tiles if all(square in tiles_on for square in tile))
    for variable, tile in enumerate(fitting, 1):
        for square in tile:
            tiles_on[square].append(variable)
    with Cadical195() as solver:
        for variables in tiles_on.values():
            solver.add_clause(variables)
            for one, other in combinations(variables, 2):
                solver.add_clause([-one, -other])
        assert solver.solve()


def tile(yard):
    assert solve(yard, Piece.TROMINO, fillers=False).tileable


def seconds(work, yard, repeats):
    """The best of several runs."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work(yard)
        times.append(time.process_time() - start)
    return min(times)


def speckled_seconds_and_megabytes(side, repeats):
    elapsed = seconds(tile, speckled(side, side, 0.02), repeats)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return elapsed, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def against_cadical():
    for name in ("sq100", "rand100"):
        yard = saved(name)
        ours, plain = seconds(tile, yard, 5), seconds(plain_cadical, yard, 2)
        measured = f"{ours * 1000:.0f} ms against {plain * 1000:.0f} ms"
        yield f"`{name}` against plain CaDiCaL", measured, f"{plain / ours:.0f}× faster"


def scaling():
    """In a fresh process, so that the peak memory is this case's alone."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as child:
        turns = [
            [
                child.submit(speckled_seconds_and_megabytes, *case).result()
                for case in ((100, 5), (1000, 1))
            ]
            for _ in range(3)
        ]
    (small, _), (large, _) = map(min, zip(*turns, strict=True))
    megabytes = turns[-1][-1][1]
    measured = f"{large:.1f} s against {small * 1000:.0f} ms"
    yield "1000×1000 against 100×100, 2% holes", measured, f"{large / small:.0f}× as long"
    yield "1000×1000, 2% holes: peak memory", f"{megabytes:.0f} MB", ""


def hard_yards():
    for name, yard in (
        ("81 rooms with narrow doors", rooms(9, 9, 11)),
        ("1024×1024, 20% holes", speckled(1024, 1024, 0.2)),
    ):
        elapsed = seconds(lambda yard: solve(yard, Piece.TROMINO, fillers=True), yard, 1)
        yield f"Hard yard, with fillers: {name}", f"{elapsed:.1f} s", ""


def main() -> None:
    print("| Case | Measured | Ratio |\n|---|---|---|")
    for cases in (against_cadical, scaling, hard_yards):
        for row in cases():
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
