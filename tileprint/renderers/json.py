"""The plan as JSON, to keep and to draw again."""

import json
from typing import BinaryIO

from tileprint.model.plan_format import FORMAT, VERSION
from tileprint.renderers.protocol import Document


class JsonRenderer:
    description = "The whole plan, to draw again with --plan"
    suffixes = (".json",)
    takes = "tiling"

    def render(self, document: Document, out: BinaryIO) -> None:
        assert document.data is not None
        tiling, extent = document.data.tiling, document.data.extent
        yard, tiles = tiling.yard, iter(tiling)
        head: dict[str, object] = {
            "format": FORMAT,
            "version": VERSION,
            "rows": yard.rows,
            "cols": yard.cols,
            "piece": tiling.piece,
            "order": tiling.order,
            "statues": yard.statues,
            "blocked": sorted(yard.blocked),
            "outside": sorted(yard.outside),
        }
        if extent:
            head["extent"] = [side.text for side in extent]
        # A line for each key and each tile keeps a plan easy to read and to compare.
        keys = "".join(f' "{key}": {json.dumps(value)},\n' for key, value in head.items())
        out.write(f'{{\n{keys} "tiles": ['.encode())
        for index, tile in enumerate(tiles):
            cells = ", ".join([f"[{row}, {col}]" for row, col in tile.cells])
            line = f'{"," * bool(index)}\n  {{"number": {tile.number}, "cells": [{cells}]}}'
            out.write(line.encode())
        out.write(b"\n ]\n}\n")
