"""Build with: sphinx-build examples/sphinx-site examples/sphinx-site/_build"""

project = "Tiling with trominoes"
extensions = ["tileprint.integrations.sphinx"]
exclude_patterns = ["_build"]
numfig = True
tileprint_defaults = {"theme": "auto", "align": "center"}
