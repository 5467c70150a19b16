"""A renderer that writes what is on each page as JSON."""

import json

from tileprint import InputError
from tileprint.plugin import Labels, Link, Polygon, Stamps, Text


class R:
    description = "The shapes on every page"
    suffixes = (".shapes",)
    takes = "pages"

    def refuse_oversize(self, document):
        if any(page.width > 1000 for page in document.pages):
            raise InputError("The plotter is one meter wide.")

    def render(self, document, out):
        pages = [described(page, document.pixels_per_mm(page)) for page in document.pages]
        whole = {"title": document.title, "description": document.description, "pages": pages}
        out.write(json.dumps(whole).encode())


def described(page, pixels_per_mm):
    polygons, texts, links = [], [], []
    for shape in page.shapes:
        if isinstance(shape, Stamps):
            polygons += [polygon(shape.polygon, *offset) for offset in shape.offsets]
        elif isinstance(shape, Labels):
            pairs = zip(shape.texts, shape.offsets, strict=True)
            texts += [text(shape.style, words, *offset) for words, offset in pairs]
        elif isinstance(shape, Link):
            links.append([shape.x, shape.y, shape.width, shape.height, shape.pages_on])
        else:
            for plain in shape.expand():
                if isinstance(plain, Polygon):
                    polygons.append(polygon(plain))
                else:
                    texts.append(text(plain, plain.text))
    plain = list(page.plain_shapes())
    assert len(plain) == len(polygons) + len(texts)
    assert all(isinstance(shape, Polygon | Text) for shape in plain)
    font = page.font
    return {
        "size": [page.width, page.height],
        "pixels_per_mm": pixels_per_mm,
        "background": page.background,
        "bookmarks": page.bookmarks,
        "font": [font.family, str(font.path(True)), font.cap_height, font.width("00", 10, False)],
        "polygons": polygons,
        "texts": texts,
        "links": links,
    }


def polygon(shape, dx=0, dy=0):
    return {
        "points": [[x + dx, y + dy] for x, y in shape.points],
        "fill": shape.fill,
        "line": [shape.stroke, shape.stroke_width, shape.closed, shape.dash],
    }


def text(style, words, dx=0, dy=0):
    return {
        "text": words,
        "at": [style.x + dx, style.y + dy],
        "style": [style.size, style.color, style.bold, style.anchor, style.turned],
    }
