"""``tileprint handouts``"""

from typing import Annotated, Any

from tileprint.api.handouts import handouts
from tileprint.cli import console, outputs
from tileprint.cli.command import OUTPUT, FormatName, Outputs, command, option
from tileprint.errors import InputError
from tileprint.options.table import LOOK_OPTIONS

EXAMPLES = (
    "tileprint handouts --k 3 --pupils 30 -o class.pdf --key answers.pdf",
    "tileprint handouts --k 3 --roster class.xlsx --per-page 2 --cutouts -o class.pdf",
)

_CLASS = "Class"


def _class_option(name: str, metavar: str, help: str) -> Any:
    return option(name, metavar=metavar, help=help, panel=_CLASS)


@command(LOOK_OPTIONS)
def run(
    pupils: Annotated[str | None, _class_option("--pupils", "N", "How many, unnamed.")] = None,
    roster: Annotated[
        str | None, _class_option("--roster", "FILE", "Their names: a list, CSV or XLSX.")
    ] = None,
    per_page: Annotated[str, _class_option("--per-page", "N", "1, 2, 4 or 6 to a page.")] = "1",
    hints: Annotated[str, _class_option("--hints", "N", "Tiles laid in advance.")] = "0",
    cutouts: Annotated[
        bool, option("--cutouts", help="Add each pupil's tiles, to cut out.", panel=_CLASS)
    ] = False,
    output: Outputs = None,
    key: Annotated[
        str | None, option("--key", metavar="FILE", help="A file for the answers.", panel=OUTPUT)
    ] = None,
    format: FormatName = None,
    **options: Any,
) -> None:
    """Make a different puzzle for each pupil, and the answers. The default theme is mono."""
    if not output:
        raise InputError("handouts needs a file to write. Add -o, as in -o class.pdf.")
    if key == outputs.STDOUT:
        raise InputError("--key needs a file of its own, as in --key answers.pdf.")
    names = [*output, *([] if key is None else [key])]
    targets = outputs.file_targets(names, format, [roster, *outputs.files_read(options)])
    shown = outputs.stdout_format(output, format, None)
    options |= {"pupils": pupils, "per_page": per_page, "hints": hints}
    pages = handouts(roster=roster, cutouts=cutouts, **options)
    if "seed" not in options:
        console.message(f"Repeat these handouts with --seed {pages.seed}.")
    files = [(pages.key if key and target is targets[-1] else pages, target) for target in targets]
    outputs.write(files, pages.render(shown) if shown else None)
