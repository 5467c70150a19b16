"""`handouts`: a puzzle for each pupil, and the answers for the teacher."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle
from random import Random
from typing import Unpack

from tileprint.api.drawing import Drawing, blank_document, paged
from tileprint.drawing.page import Page
from tileprint.errors import InputError, TileprintWarning, counted
from tileprint.limits import MAX_CLASS_SQUARES, MAX_ROWS
from tileprint.model.tile import Tile, TileShape
from tileprint.model.tiling import Tiling
from tileprint.options import values
from tileprint.options.keywords import LookKeywords, StrPath
from tileprint.options.parse import parse_one, parse_options
from tileprint.options.table import LOOK_OPTIONS, Options
from tileprint.pipeline.saving import Source
from tileprint.pipeline.solving import effort_of, numbered, tiling_for
from tileprint.pipeline.styling import look_for
from tileprint.pipeline.yards import GivenYard, given_yard, seed_of, window_of
from tileprint.readers.rosters.roster import Roster, read_roster
from tileprint.sheets.handouts.answer_key import key_pages
from tileprint.sheets.handouts.handout import PER_PAGE, HandoutPages, check_room
from tileprint.sheets.handouts.pupil import Pupil
from tileprint.sheets.picture.styled_plan import StyledPlan
from tileprint.solvers.puzzles import choose_puzzles

_CODE_LETTERS = "BCDFGHJKLMNPRTVWXZ"
"""None looks like a digit, and two of them spell no word."""


@dataclass(frozen=True, repr=False, eq=False)
class Handouts(Drawing):
    """The pupils' pages. The answers are apart, in `key`."""

    key: Drawing
    seed: int
    """Give it again to make the same handouts."""
    codes: tuple[str, ...]
    """Each pupil's code, in the roster's order."""
    tilings: tuple[Tiling, ...]
    """Each pupil's answer. Its ``yard.statues`` are the puzzle."""
    _roster: Roster


def handouts(
    *,
    pupils: int | None = None,
    roster: StrPath | None = None,
    name_column: str | int | Sequence[str | int] | None = None,
    per_page: int = 1,
    hints: int = 0,
    cutouts: bool = False,
    **options: Unpack[LookKeywords],
) -> Handouts:
    """Make a different solvable puzzle for each of `pupils`, or for each name in `roster`."""
    parsed = parse_options(options, LOOK_OPTIONS)
    if parsed.window or parsed.layout == "figure":
        option = "--window" if parsed.window else "--layout figure"
        raise InputError(
            f"{option} does not apply to handouts, which are whole pages. Leave it out."
        )
    per_page = int(parse_one("per_page", values.choice(*map(str, PER_PAGE)), per_page))
    hints = parse_one("hints", values.whole(0, MAX_ROWS), hints)
    listed = _roster(pupils, roster, name_column, parsed.encoding)
    names, seed = listed.names, seed_of(parsed)
    parsed = replace(parsed, seed=seed)
    look, given, rng = look_for(parsed, names, theme="mono"), given_yard(parsed), Random(seed)
    box = window_of(parsed, given)
    check_room(look, box, per_page)

    puzzles = [
        (StyledPlan(tiling, look, box), _hints(tiling, hints, rng))
        for tiling in _puzzles(given, parsed, len(names), rng)
    ]
    codes = [
        f"{''.join(rng.sample(_CODE_LETTERS, 2))}{number:02}" for number in range(1, len(names) + 1)
    ]
    everyone = [
        Pupil(name, code, *puzzle) for name, code, puzzle in zip(names, codes, cycle(puzzles))
    ]

    def source(title: str, pages: Callable[[], Sequence[Page]]) -> Source:
        return paged(blank_document(parsed, title, title), pages)

    pages = HandoutPages(look, everyone, per_page, cutouts).pages
    key = Drawing(source(look.say("key.title"), partial(key_pages, look, everyone, seed)))
    tilings = tuple(pupil.answer.tiling for pupil in everyone)
    return Handouts(
        source(look.title_or("handout.title"), pages), key, seed, tuple(codes), tilings, listed
    )


def _roster(
    pupils: int | None, roster: StrPath | None, name_column: object, encoding: str | None
) -> Roster:
    if (pupils is None) == (roster is None):
        raise InputError("Give either --pupils N or --roster FILE, as in --pupils 30.")
    if roster is not None:
        return read_roster(parse_one("roster", values.path, roster), name_column, encoding)
    if name_column:
        raise InputError("--name-column needs a --roster. Add one, or leave it out.")
    return Roster(
        ("",) * parse_one("pupils", values.whole(1, MAX_ROWS, "Split the class."), pupils)
    )


def _puzzles(given: GivenYard, options: Options, wanted: int, rng: Random) -> list[Tiling]:
    """A yard that has its statues already is everyone's puzzle."""
    if given.yard.statues or given.saved:
        return [tiling_for(given, options)[0]]
    if given.yard.k is None and wanted * given.yard.box.area > MAX_CLASS_SQUARES:
        raise InputError(
            f"{wanted:,} puzzles of this size are past the limit of {MAX_CLASS_SQUARES:,} squares "
            "in all. Split the class, or give everyone the same --statue."
        )
    fillers, effort = options.fillers, effort_of(options)
    puzzles = choose_puzzles(given.yard, given.piece, wanted, rng, fillers=fillers, effort=effort)
    if len(puzzles) < wanted:
        message = (
            f"This yard gives only {counted(len(puzzles), 'different puzzle')} for {wanted:,} "
            "pupils, so they repeat evenly. A larger yard has more."
        )
        warnings.warn(message, TileprintWarning, stacklevel=3)
    return [numbered(tiling, options) for tiling in puzzles]


def _hints(tiling: Tiling, count: int, rng: Random) -> tuple[Tile, ...]:
    """The recursion's first tiles, which teach its idea, or else any."""
    if not count:
        return ()
    tiles = [tile for tile in tiling if tile.shape is not TileShape.FILLER]
    if count >= len(tiles):
        raise InputError(
            f"--hints {count} would give away the answer, which has {counted(len(tiles), 'tile')}. "
            f"Use {max(len(tiles) - 1, 0)} or fewer."
        )
    rng.shuffle(tiles)
    if tiling.levels:
        tiles.sort(key=tiling.level_of)
    return tuple(tiles[:count])
