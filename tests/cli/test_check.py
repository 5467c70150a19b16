import json

import pytest


def test_the_statue_map_as_text(cli):
    done = cli("check --size 5 --statue-map")
    assert (done.code, done.out.splitlines()[1:3]) == (0, ["o . o . o", ". . . . ."])
    assert "on 9 of its 25 squares" in done.out


def test_a_map_with_no_square_exits_3_and_says_why(cli):
    done = cli("check --size 6 --statue-map")
    assert (done.code, "no multiple of 3" in done.out) == (3, True)


def test_undecided_squares_are_told_apart(cli):
    line = "check --size 40 --statue-map --effort 0.001"
    answer, done = json.loads(cli(line, "--json").out), cli(line)
    assert len(answer["statue_squares"]) + len(answer["undecided_squares"]) == 1600
    assert done.code == 4
    assert done.out.count("?") == len(answer["undecided_squares"]) + 1 > 1  # One is in the key.


def test_json_has_the_map_only_if_it_is_asked_for(cli):
    assert "statue_squares" not in json.loads(cli("check --size 5 --json -o a.svg").out)


@pytest.mark.parametrize(
    ("options", "note"),
    [("--theme mono", "no use for --theme"), ("--dpi 50 -o a.svg", "no use for --dpi")],
)
def test_unused_look_options_get_a_note(cli, options, note):
    done = cli(f"check --size 6 {options}")
    assert (done.code, note in done.err) == (0, True)


def test_a_picture_on_standard_output_is_alone_there(cli):
    done = cli("check --size 3 -o - --format svg")
    assert (done.code, done.out.rstrip()[-6:], "Impossible" in done.err) == (3, "</svg>", True)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--size 6 -o a.json", "Write pdf, svg or png"),
        ("--size 6 -o - --format svg --json", "Name a file"),
        ("--size 6 -o a.svg --color-by level", "solved by recursion"),
        ("--size 6 -o a.svg --window 5,5,2x2", "off the yard"),
        ("--k 12 --statue-map", "up to 1,048,576 squares"),
    ],
)
def test_refusals_write_nothing(cli, folder, options, words):
    done = cli(f"check {options}")
    assert (done.code, words in done.err, list(folder.iterdir())) == (2, True, [])


def test_a_plan_with_cut_tiles_gets_no_verdict_on_whole_ones(cli):
    assert cli("make --size 2mx3m --cell 300mm --cuts -o site.json").code == 0
    done = cli("check --plan site.json")
    assert (done.code, "tileprint verify" in done.err) == (2, True)
