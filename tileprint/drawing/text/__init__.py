"""Text in any script: its clusters, directions, typefaces and glyphs."""
