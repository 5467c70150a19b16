from fractions import Fraction

import pytest

from tileprint.options import values
from tileprint.units import INCH, overrun, parse_length, tape_length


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
        ("2m 54cm", 100),
        ("2m54", 100),
        ("2cm 5,4mm", 1),
    ],
)
def test_lengths_as_tapes_and_boxes_give_them(text, inches):
    length = values.length(text)
    assert length.mm == Fraction(inches) * INCH
    assert parse_length(length.text) == length
    assert set(length.text) <= set("0123456789./-ydftincm")


@pytest.mark.parametrize(
    "text",
    [
        "6'1'",
        "6 1",
        "1ft 2cm",
        "⅛",
        "4 5mm",
        "5m²",
        "6'1/0",
        "ft",
        "2m5",
        "5mm20",
        "2.5m 20cm",
        "20cm 3m",
    ],
)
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


@pytest.mark.parametrize(
    ("text", "is_odd"),
    [
        ("12ft 16in", True),
        ("6'12", True),
        ("1yd 3ft", True),
        ("3m 120cm", True),
        ("12ft 11 7/8in", False),
        ("200in", False),
        ("1yd 20in", False),
        ("3m 200mm", False),
    ],
)
def test_a_part_that_reaches_the_unit_before_it(text, is_odd):
    assert bool(overrun(parse_length(text))) == is_odd


@pytest.mark.parametrize(
    ("inches", "text"),
    [
        ("17/16", '1-1/16"'),
        ("11/16", '11/16"'),
        ("1201/8", "12' 6-1/8\""),
        (144, "12' 0\""),
        ("2315/16", "12' 0-11/16\""),
    ],
)
def test_a_hyphen_joins_inches_to_their_fraction(inches, text):
    assert tape_length(Fraction(inches) * INCH, True).replace("\u00a0", " ") == text


def test_an_option_with_too_many_inches_is_read_with_a_warning(cli):
    done = cli("make --size 2ft12inx2ft --cell 1ft --format txt")
    assert (done.code, done.err.count("2ft12in has 12in")) == (0, 1)
