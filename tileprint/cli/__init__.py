"""The command line: the only code that prints or exits."""

import sys

_INTERRUPTED = 130


def main() -> None:
    """Run ``tileprint``."""
    try:  # The import is inside, so that an early Ctrl-C shows no traceback either.
        from tileprint.cli.app import run

        run(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
