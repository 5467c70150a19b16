# Build with: mkdocs build -f examples/mkdocs-site/mkdocs.yml
site_name: Tiling with trominoes
theme:
  name: mkdocs
  color_mode: auto
  highlightjs: false
markdown_extensions:
  - admonition
  - pymdownx.superfences
  - tileprint:
      base_path: !relative
      defaults:
        theme: auto
