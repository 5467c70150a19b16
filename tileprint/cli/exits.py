"""Exit codes, and turning what the library raises into them."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

from tileprint.cli import console
from tileprint.errors import (
    InputError,
    NoTilingError,
    TileprintError,
    TileprintWarning,
    UndecidedError,
    phrasing,
)


class ExitCode(IntEnum):
    DONE = 0
    FAILED = 1
    BAD_INPUT = 2
    NO_TILING = 3
    UNDECIDED = 4
    INTERRUPTED = 130


_CODES = {
    InputError: ExitCode.BAD_INPUT,
    NoTilingError: ExitCode.NO_TILING,
    UndecidedError: ExitCode.UNDECIDED,
}


@contextmanager
def reported() -> Iterator[None]:
    """Show our warnings and errors as sentences, and exit with the error's code."""
    before, phrasing.flags = phrasing.flags, True
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            warnings.simplefilter("always", TileprintWarning)
            warnings.showwarning = lambda message, *_, **__: console.alert(f"Warning: {message}")
            yield
    except TileprintError as error:
        console.alert(f"Error: {error}")
        sys.exit(_CODES.get(type(error), ExitCode.FAILED))
    except MemoryError:
        console.alert("Error: There is not enough memory. Draw a --window, or lower --dpi.")
        sys.exit(ExitCode.FAILED)
    except KeyboardInterrupt:
        console.alert("Interrupted.")
        sys.exit(ExitCode.INTERRUPTED)
    finally:
        phrasing.flags = before
