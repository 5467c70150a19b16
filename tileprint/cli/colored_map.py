"""The map in color, for a terminal."""

import os
from dataclasses import replace
from functools import cache
from itertools import chain

from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style

from tileprint.api.make import data_of
from tileprint.cli import console
from tileprint.drawing.color import readable
from tileprint.renderers.txt import square_labels, text_map
from tileprint.sheets.picture.styled_plan import StyledPlan


def show_map(styled: StyledPlan) -> None:
    """Print the plan's map in color, or as plain text if it is too wide or NO_COLOR is set.

    A terminal draws no lines between tiles, so by default neighboring tiles differ in color.
    """
    look, box, theme = styled.look, styled.box, styled.look.theme
    data, terminal = data_of(styled), Console()
    rows = square_labels(data)
    width = box.cols * (len(rows[0][0]) + 1)
    if os.environ.get("NO_COLOR") or width > terminal.width:
        console.result(text_map(data).rstrip("\n"))
        if width > terminal.width:
            console.message("The map is wider than the terminal. Try --window, or -o yard.pdf.")
        return

    @cache
    def style(fill: str) -> Style:
        return Style(color=readable(theme.label, fill), bgcolor=fill)

    colored = replace(styled, look=look.changed(color_by=look.options.color_by or "contrast"))
    fill_of, tiles = colored.coloring.fill_of, styled.tiles_in(box)
    by_number = {tile.number: style(fill_of(tile)) for tile in tiles}
    numbers = chain.from_iterable(styled.tiling.grid(box))
    styles = dict(zip(box.squares(), map(by_number.get, numbers), strict=True))
    statue = Style(color=theme.statue_mark, bgcolor=theme.statue_fill, bold=True)
    styles |= dict.fromkeys(styled.yard.statues, statue)
    for row, labels in enumerate(rows, box.top):
        squares = [
            Segment(f"{text} ", styles.get((row, col))) for col, text in enumerate(labels, box.left)
        ]
        with console.printing():
            terminal.print(Segments([*squares, Segment.line()]))
