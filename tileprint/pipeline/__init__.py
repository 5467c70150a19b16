"""The steps that commands share: options to a yard, to a tiling, to a look, to files."""
