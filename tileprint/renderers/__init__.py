"""Turn pages, or the tiling itself, into the bytes of one format."""
