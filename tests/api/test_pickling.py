import pickle

import pytest

import tileprint
from tileprint.plugin import Page, draw, rectangle

DRAWINGS = {
    "plan": lambda: tileprint.make(k=3, statue=(4, 6), color_by="contrast", labels="letters"),
    "fillers": lambda: tileprint.make(size="5x7", fillers=True, cell="1ft", window="1,1,3x3"),
    "steps": lambda: tileprint.steps(k=2, statue=(1, 1), by="call"),
    "handouts": lambda: tileprint.handouts(k=2, pupils=3, hints=1, cutouts=True),
    "key": lambda: tileprint.handouts(k=2, pupils=3).key,
    "own pages": lambda: draw([Page(20, 20, [rectangle(2, 2, 9, 9, "#336699")])]),
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_pickled_drawing_gives_the_same_file_before_and_after_rendering(name):
    drawing = DRAWINGS[name]()
    before = pickle.dumps(drawing)
    pdf = drawing.render("pdf")
    assert pickle.loads(before).render("pdf") == pdf
    assert pickle.loads(pickle.dumps(drawing)).render("pdf") == pdf
