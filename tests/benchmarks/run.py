"""Time tileprint against the plain svgwrite + CairoSVG script: python tests/benchmarks/run.py

Whole processes take turns, so that a busy machine slows both sides alike. Read the ratios; the
seconds belong to one machine. The baseline needs libcairo, and peak memory needs Linux or macOS.
"""

import argparse
import compileall
import os
import platform
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

import solver_cases

BASELINE = [sys.executable, str(Path(__file__).with_name("baseline.py"))]
TILEPRINT = [sys.executable, "-m", "tileprint"]
RSS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10


def measure(command, folder):
    """One process's seconds and peak megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=DEVNULL, stderr=DEVNULL)
    if hasattr(os, "wait4"):
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode, peak = os.waitstatus_to_exitcode(status), usage.ru_maxrss / RSS_PER_MB
    else:
        peak = float("nan")
    if process.wait():
        sys.exit(f"{' '.join(command)} failed. Run it alone to see why.")
    return time.perf_counter() - start, peak


def in_turns(first, second, rounds, folder):
    """Each command's median seconds and highest peak."""
    runs = [(measure(first, folder), measure(second, folder)) for _ in range(rounds)]
    return [
        (median(s for s, _ in side), max(mb for _, mb in side)) for side in zip(*runs, strict=True)
    ]


def baseline(k, suffix):
    return [*BASELINE, str(k), "5", "3", f"baseline.{suffix}"]


def tileprint(words):
    return [*TILEPRINT, *words.split(), "--quiet"]


def make(k, suffix):
    return tileprint(f"make --k {k} --statue 5,3 -o yard.{suffix}")


def table(*headings):
    print(f"\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")


def row(case, sides, ratio, target):
    cells = [f"{seconds:.2f} s, {peak:.0f} MB" for seconds, peak in sides]
    print(f"| {case} | {cells[0]} | {cells[1]} | {ratio:.1f} | {target} |", flush=True)


def drawing(rounds, folder):
    table("`make`", "Baseline", "tileprint", "Times faster", "Must / aim")
    for k, suffix, target in (
        (5, "pdf", "1.5 / 2"),
        (8, "svg", "4 / 7"),
        (8, "pdf", "12 / 25"),
        (8, "png", "8 / 20"),
    ):
        turns = 3 * rounds if k < 8 else rounds  # Short runs are noisier.
        sides = in_turns(baseline(k, suffix), make(k, suffix), turns, folder)
        row(f"k={k} {suffix.upper()}", sides, sides[0][0] / sides[1][0], target)


def scaling(rounds, folder):
    table("16 times the tiles", "k=8", "k=10", "Times as long", "At most")
    for suffix in ("svg", "pdf"):
        sides = in_turns(make(8, suffix), make(10, suffix), rounds, folder)
        row(suffix.upper(), sides, sides[1][0] / sides[0][0], "20, and 400 MB")


def lessons(rounds, folder):
    jobs = "".join(f"4,{index // 16},{index % 16}\n" for index in range(200))
    Path(folder, "jobs.csv").write_text("k,row,col\n" + jobs, encoding="utf-8")
    handouts = "handouts --k 3 --pupils 1000 --seed 1 -o class.pdf"
    cases = {
        "1,000 handouts at k=3": (3, handouts, 5),
        "The same, with `--key`": (3, handouts + " --key answers.pdf", "no target"),
        "A batch of 200 PDFs at k=4": (4, "batch jobs.csv -o out/", 10),
    }
    table("Many drawings", "Baseline, one PDF", "tileprint", "Baseline runs", "At most")
    for case, (k, words, target) in cases.items():
        sides = in_turns(baseline(k, "pdf"), tileprint(words), rounds, folder)
        row(case, sides, sides[1][0] / sides[0][0], target)


def grading(rounds, folder):
    measure(make(3, "txt"), folder)
    for index in range(100):
        Path(folder, f"answer-{index}.txt").write_bytes(Path(folder, "yard.txt").read_bytes())
    one, many = (
        tileprint(f"verify {files} --k 3 --statue 5,3 -o grades.csv")
        for files in ("yard.txt", "answer-*.txt")
    )
    table("`verify`", "One answer", "100 answers", "Times as long", "At most")
    sides = in_turns(one, many, rounds, folder)
    row("k=3", sides, sides[1][0] / sides[0][0], 3)


def solvers(rounds, folder):
    print()
    solver_cases.main()


def main():
    groups = {group.__name__: group for group in (drawing, scaling, lessons, grading, solvers)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=groups, action="append", help="run just this group")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    compileall.compile_dir(Path(find_spec("tileprint").origin).parent, quiet=1)  # As pip does.
    with TemporaryDirectory() as folder:
        for command in (baseline(3, "pdf"), make(3, "pdf")):  # Fills the caches.
            measure(command, folder)
        for name in arguments.only or groups:
            groups[name](arguments.rounds, folder)


if __name__ == "__main__":
    main()
