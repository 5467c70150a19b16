"""``tileprint batch``"""

import os
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import typer

from tileprint.api.batch import run_batch
from tileprint.cli import console
from tileprint.cli.command import OUTPUT, ExitCode, command, option
from tileprint.errors import InputError, counted
from tileprint.options.table import SPECS

EXAMPLES = (
    "tileprint template jobs > jobs.csv",
    "tileprint batch jobs.csv -o out/",
    "tileprint batch jobs.csv --paper a3 -o all.pdf",
)


@command(SPECS)
def run(
    table: Annotated[str, typer.Argument(help="CSV, TSV, XLSX or TOML.", show_default=False)],
    output: Annotated[
        str | None,
        option("-o", "--output", metavar="DIR|PDF", help="A folder, or one PDF.", panel=OUTPUT),
    ] = None,
    format: Annotated[
        str | None,
        option("--format", metavar="NAME", help="For rows with no suffix (pdf).", panel=OUTPUT),
    ] = None,
    jobs: Annotated[
        str | None,
        option("--jobs", metavar="N", help="Processes (one for each core).", panel=OUTPUT),
    ] = None,
    dry_run: Annotated[
        bool, option("--dry-run", help="Check and solve, but write nothing.", panel=OUTPUT)
    ] = False,
    **options: Any,
) -> None:
    """Make a plan for each row of a table. Options here are defaults for every row.

    Columns are the options of make, and output. A bad row is reported and stops no other.
    """
    if output is None:
        raise InputError("batch needs a place to write. Add -o, as in -o out/ or -o all.pdf.")
    rows = failed = 0
    written: set[Path] = set()
    results = run_batch(table, output, format, jobs or _cores(), dry_run, options)
    with closing(results):
        for result in results:
            rows += 1
            if result.error:
                failed += 1
                console.alert(f"Error: {result.place}: {result.error}")
            for remark in result.remarks:
                console.alert(f"{result.place}: {remark}")
            for path in (path for path in result.paths if path not in written):
                console.message(f"{'Would write' if dry_run else 'Wrote'} {path}")
                written.add(path)
    if failed:
        console.alert(f"{failed:,} of {counted(rows, 'row')} failed.")
        sys.exit(ExitCode.FAILED)


def _cores() -> int:
    """Those that this process may use, which in a container can be few of the machine's."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
