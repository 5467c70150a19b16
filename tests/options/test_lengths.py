from fractions import Fraction

import pytest

from tileprint.options import values
from tileprint.units import INCH, parse_length


@pytest.mark.parametrize(
    ("text", "inches"),
    [
        ('12⅛"', "97/8"),
        ("12 ⅛ in", "97/8"),
        ("12¹⁄₁₆in", "193/16"),
        ("½in", "1/2"),
        ("6'1", 73),
        ("6’ 1", 73),
        ("6'-1 1/2", "147/2"),
        ("6' - 1''", 73),
        ("6 ft. 1 in.", 73),
        ("6½ feet", 78),
        ("4yd", 144),
        ("1 yard 2 ft", 60),
        ("2.54 metres", 100),
        ("2 540 mm", 100),
    ],
)
def test_lengths_as_tapes_and_boxes_give_them(text, inches):
    length = values.length(text)
    assert length.mm == Fraction(inches) * INCH
    assert parse_length(length.text) == length
    assert set(length.text) <= set("0123456789./-ydftinm")


@pytest.mark.parametrize("text", ["6'1'", "6 1", "1ft 2cm", "⅛", "4 5mm", "5m²", "6'1/0", "ft"])
def test_what_is_no_length(text):
    assert parse_length(text) is None


@pytest.mark.parametrize("text", ["600x600mm", "60 × 60 cm", "600mm x 0.6m", "600MMX600MM"])
def test_a_cell_by_both_its_sides(text):
    assert values.cell(text).mm == 600


@pytest.mark.parametrize(
    ("text", "message"), [("300x600mm", "not square"), ("600x600", "no unit"), ("0x0mm", "small")]
)
def test_a_bad_cell(text, message):
    with pytest.raises(values.BadValueError, match=message):
        values.cell(text)


def test_a_side_borrows_an_inch_mark():
    assert values.cell('12x12"').text == "12in"
    assert values.size("12x20'").height.text == "12ft"


@pytest.mark.parametrize(
    ("text", "scale"),
    [("1/4\"=1'", 48), ('¼" = 1\'-0"', 48), ("1 1/2in=1ft", 8), ("1in=20ft", 240), ("2cm=1m", 50)],
)
def test_a_scale_as_two_lengths(text, scale):
    assert values.scale(text) == scale


@pytest.mark.parametrize("text", ["1'=1/4\"", "0in=1ft", "1/4=1", "1in=", "1:0"])
def test_a_bad_scale(text):
    with pytest.raises(values.BadValueError, match="not a scale"):
        values.scale(text)
