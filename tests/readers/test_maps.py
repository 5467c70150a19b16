import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tileprint.errors import InputError
from tileprint.model.yard import Yard
from tileprint.readers.maps import parse_map, read_map

MAP = "#....\n.#.S.\n.....\n...\n"
YARD = Yard(4, 5, ((1, 3),), frozenset({(1, 1)}), frozenset({(0, 0), (3, 3), (3, 4)}))


def between_squares(gap):
    return "".join(gap.join(line) + "\n" for line in MAP.split())


SAVED = {
    "clean": MAP.encode(),
    "bom": MAP.encode("utf-8-sig"),
    "crlf": MAP.replace("\n", "\r\n").encode(),
    "cr": MAP.replace("\n", "\r").encode(),
    "utf-16": MAP.encode("utf-16"),
    "utf-16 with no mark": MAP.encode("utf-16-be"),
    "trailing spaces": MAP.replace("\n", "  \n").encode(),
    "blank lines around": f"\n \n{MAP}\n\n".encode(),
    "no final newline": MAP.rstrip().encode(),
    "spaces between": between_squares(" ").encode(),
    "tabs between": between_squares("\t").encode(),
    "stars": MAP.replace("#", "*").encode(),
    "its size first": f"4 5\n{MAP}".encode(),
    "its width first": f"\n5x4\n\n{MAP}".encode(),
    "lower case": MAP.lower().encode(),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_a_map_as_people_save_it_gives_the_same_yard(tmp_path, data):
    (tmp_path / "yard.txt").write_bytes(data)
    assert read_map(tmp_path / "yard.txt") == YARD


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n....\n..o.\n", "yard.txt, line 3, column 3: 'o' is not a square"),
        ("2 4\n...\n...\n", "line 1: '2 4' is not the map's size, which is 2x3"),
        ("2\n..\n.o\n", "line 3, column 2"),
        (" \n", "is empty"),
        ("...\n...\n\n...\n", "line 3: a blank line is inside the map"),
        ("....\n  ..\n", "line 2: its squares do not line up"),
        ("." * 2000 + "\n" + ".\n" * 2000, "past the limit of 1,048,576 squares"),
    ],
    ids=[
        "unknown",
        "wrong size",
        "after the size",
        "empty",
        "blank line",
        "blank square",
        "too large",
    ],
)
def test_a_bad_map_is_refused_with_its_place(text, message):
    with pytest.raises(InputError, match=message):
        parse_map(text, "yard.txt")


@given(st.text() | st.text(".#Ss \t\n"))
def test_any_text_gives_a_yard_or_an_input_error(text):
    with contextlib.suppress(InputError):
        assert parse_map(text, "yard.txt").area == text.count(".")
