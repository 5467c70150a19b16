"""A whole renderer for tileprint: one page as a standalone TikZ picture.

    pip install ./examples/tikz-renderer
    tileprint make --k 3 --statue 4,6 --layout figure -o yard.tex
    pdflatex yard.tex

pdflatex sets Latin text. For other scripts, use lualatex and a font that has them.
"""

from typing import BinaryIO

from tileprint.plugin import Document, Page, Polygon, Text, rectangle

PREAMBLE = r"""\documentclass{standalone}
\usepackage{tikz}
\IfFileExists{sourcesanspro.sty}
  {\usepackage[semibold]{sourcesanspro}}
  {\usepackage[scaled=0.92]{helvet}}
\usepackage[T1]{fontenc}
\begin{document}
\begin{tikzpicture}[x=1mm, y=-1mm, inner sep=0, outer sep=0]
"""
ENDING = "\\end{tikzpicture}\n\\end{document}\n"
ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}
ESCAPES = str.maketrans(
    {char: "\\" + char for char in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}"}
    | {char: char + "{}" for char in "-<>,'`"}  # Or TeX would join pairs of them into one sign.
)


class TikzRenderer:
    description = "TikZ picture for LaTeX"
    suffixes = (".tex",)
    takes = "page"

    def render(self, document: Document, out: BinaryIO) -> None:
        page = document.pages[0]
        out.write((PREAMBLE + "".join(f"{line};\n" for line in commands(page)) + ENDING).encode())


def commands(page: Page) -> list[str]:
    paper = rectangle(0, 0, page.width, page.height, page.background)
    shapes = (path(s) if isinstance(s, Polygon) else node(s) for s in page.plain_shapes())
    return [
        rf"\useasboundingbox (0,0) rectangle {point(page.width, page.height)}",
        path(paper),
        *shapes,
    ]


def path(polygon: Polygon) -> str:
    style = [f"fill={color(polygon.fill)}"] if polygon.fill else []
    if polygon.stroke:
        style += [f"draw={color(polygon.stroke)}", f"line width={polygon.stroke_width:.3f}mm"]
    if polygon.dash:
        steps = (f"{('on', 'off')[i % 2]} {mm:.2f}mm" for i, mm in enumerate(polygon.dash))
        style.append(f"dash pattern={' '.join(steps)}")
    points = [point(x, y) for x, y in polygon.points] + ["cycle"] * polygon.closed
    return rf"\path[{', '.join(style)}] {' -- '.join(points)}"


def node(text: Text) -> str:
    font = rf"\sffamily\fontsize{{{text.size:.2f}mm}}{{0}}\selectfont" + r"\bfseries" * text.bold
    style = f"anchor={ANCHORS[text.anchor]}, rotate={90 * text.turned}, text={color(text.color)}"
    words = text.text.translate(ESCAPES)
    return rf"\node[{style}, font={font}] at {point(text.x, text.y)} {{{words}}}"


def point(x: float, y: float) -> str:
    return f"({x:.3f},{y:.3f})"


def color(code: str) -> str:
    red, green, blue = bytes.fromhex(code[1:])
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"
