"""``tileprint steps``"""

from typing import Annotated, Any

from tileprint.api.steps import steps
from tileprint.cli import outputs
from tileprint.cli.command import FormatName, Outputs, command, option
from tileprint.errors import InputError
from tileprint.options.table import LOOK_OPTIONS

EXAMPLES = (
    "tileprint steps --k 3 --statue 4,7 -o steps.png",
    "tileprint steps --k 3 --statue 7,4 --by call -o steps.gif",
    "tileprint steps --size 6x9 --by tile -o steps.pdf",
)


@command(LOOK_OPTIONS)
def run(
    by: Annotated[
        str | None,
        option("--by", metavar="NAME", help="A frame for each: level, call, tile.", panel="Steps"),
    ] = None,
    output: Outputs = None,
    format: FormatName = None,
    **options: Any,
) -> None:
    """Show the algorithm at work, as a GIF, as pages, or as a panel of frames."""
    if not output:
        raise InputError("steps needs a file to write. Add -o, as in -o steps.gif.")
    targets = outputs.file_targets(output, format, outputs.files_read(options))
    shown = outputs.stdout_format(output, format, None)
    drawing = steps(by=by, **options)
    outputs.report_seed(options, drawing.seed, drawing.tiling.yard.statues)
    printed = drawing.render(shown) if shown else None
    outputs.write([(drawing, target) for target in targets], printed, "frame")
