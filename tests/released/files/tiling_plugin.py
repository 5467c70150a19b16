"""A renderer that lists the tile on each square of the window."""


class R:
    description = "The tile on each square"
    suffixes = (".squares",)
    takes = "tiling"

    def render(self, document, out):
        tiling, window = document.data.tiling, document.data.window
        lines = [f"{len(tiling)} {tiling.piece} {document.data.labels} {len(document.pages)}"]
        for row in range(window.top, window.top + window.rows):
            cols = range(window.left, window.left + window.cols)
            tiles = (tiling.tile_at(row, col) for col in cols)
            lines.append(" ".join(str(tile.number) if tile else "-" for tile in tiles))
        out.write("\n".join(lines).encode())
