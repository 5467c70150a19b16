"""The sizes past which tileprint refuses at once, rather than run out of time or memory."""

MAX_SQUARES = 1 << 20
"""Squares drawn or searched: a yard of k = 10."""
MAX_EDGE_SQUARES = 20_000
"""The length of a site's edges, round its obstacles too."""
MAX_K = 24
"""With a window, the recursion reaches this far."""
MAX_IMAGE_SIDE = 32_767
MAX_IMAGE_PIXELS = 178_000_000
MAX_FILE_BYTES = 64 * 1024 * 1024
MAX_ROWS = 10_000
"""Rows of a batch, and pupils of a class."""
MAX_CLASS_SQUARES = 10_000_000
"""In all the puzzles of a class, on a yard that is no 2^k square: each tiling is kept whole."""
MAX_SHEETS = 10_000
MAX_FRAMES = 2_000
MAX_SCREEN_SQUARES = 1 << 18
"""In a plan that a phone can still open and pan: a yard of k = 9."""
MAX_SCREEN_BYTES = 30_000_000
"""Of the shapes in one HTML file, before they are compressed."""
MAX_PAPER_MM = 5080
"""14,400 pt, the longest page that Acrobat opens."""
MAX_TEXT = 2_000
"""Characters in a title, a note, a field or a phrase of the wording."""
MAX_START = 10**9
"""The first tile's number."""
