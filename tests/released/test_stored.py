"""Files that users stored with the first release open whole."""

import fnmatch
import json
import re
import tomllib

import pytest
from PIL import Image, ImageColor
from support import readback as read

import tileprint

PLANS = ["plan-1-recursive.json", "plan-1-measured.json", "plan-1-dominoes.json"]


@pytest.mark.parametrize("name", PLANS)
def test_a_plan_keeps_everything(folder, name):
    stored, plan = json.loads((folder / name).read_bytes()), tileprint.make(plan=name)
    tiles = [{"number": tile.number, "cells": list(map(list, tile.cells))} for tile in plan.tiling]
    assert tiles == stored["tiles"]
    saved = json.loads(plan.render("json"))
    kept = stored.keys() - {"version"}
    assert {key: saved[key] for key in kept} == {key: stored[key] for key in kept}


def test_a_map():
    yard = tileprint.make(map="patio.txt").tiling.yard
    assert (yard.rows, yard.cols, list(yard.statues)) == (7, 9, [(1, 1)])
    assert set(yard.blocked) == {(4, 3), (4, 4)}
    assert set(yard.outside) == {(row, col) for row in (0, 1, 2) for col in (6, 7, 8)}


@pytest.mark.parametrize(
    ("file", "names"),
    [("roster.csv", ["Pupil A", "Élève B", "Pupil C"]), ("roster.txt", ["Alpha, One", "Élève B"])],
)
def test_a_roster(cli, file, names):
    pages = read.pdf_texts(cli(f"handouts --k 3 --roster {file} --seed 1 --format pdf -o -").data)
    assert all(name in page for name, page in zip(names, pages, strict=True))


@pytest.mark.parametrize("table", ["jobs.csv", "jobs.toml"])
def test_a_job_table(cli, folder, table):
    assert cli(f"batch {table} -o out --jobs 1").code == 0
    out = {path.name: path.read_bytes() for path in (folder / "out").iterdir()}
    assert out.keys() == {"north.pdf", "patio.json", "pond.json", "004.txt", "part.png"}

    (north,) = read.open_pdf(out["north.pdf"])
    assert [round(points * read.MM) for points in north.get_size()] == [420, 297]
    assert {word.text for word in read.pdf_words(north)} >= {
        *("North court", "Keep dry; lay flat", "Check levels", "Project", "North", "Revision", "B"),
        *("Level 4", "101", "185", "Spare, 20%", "Boxes of 12", "1:25 on A3"),
    }
    assert re.search(r"250\smm, with its 3\smm joint.*Lay the tiles in", read.pdf_text(north))
    assert max(read.pdf_image(north, 20).getpixel((1, 1))[:2]) < 128  # A blueprint is dark.

    patio, pond = (json.loads(out[name]) for name in ("patio.json", "pond.json"))
    assert (patio["statues"], patio["blocked"]) == ([[1, 1]], [[4, 3], [4, 4]])
    assert (pond["rows"], pond["cols"], pond["piece"]) == (6, 7, "domino")
    assert (pond["statues"], len(pond["blocked"]), len(pond["tiles"])) == ([[0, 0], [5, 6]], 4, 18)
    assert "".join(out["004.txt"].decode().split()) == "556659S679987788"
    part = Image.open(folder / "out/part.png")
    assert (part.width, part.convert("RGBA").getpixel((0, 0))[3]) == (400, 0)


def test_every_color_of_a_theme_is_drawn(folder):
    look = {"theme": "theme.toml", "cell": "300mm"}
    drawings = [
        tileprint.make(plan="plan-1-measured.json", color_by="none", **look),
        tileprint.make(k=2, statue=(0, 0), color_by="number", **look),
        tileprint.make(k=10, statue=(0, 0), window=(0, 0, 4, 4), color_by="level", **look),
    ]
    svg = b"".join(drawing.render("svg") for drawing in drawings).decode()
    drawn = set(map(ImageColor.getrgb, re.findall(r'(?:fill|stroke)="(#\w+)"', svg)))
    theme = tomllib.loads((folder / "theme.toml").read_text())
    missing = [
        (table, key, color)
        for table in theme.keys() - {"base"}
        for key, value in theme[table].items()
        for color in (value if isinstance(value, list) else [value])
        if ImageColor.getrgb(color) not in drawn
    ]
    assert missing == []


def worded_drawings():
    """Between them, they print every phrase of wording-printed.txt, whose lines are globs."""
    look = {"wording": "wording.toml", "paper": "a3"}
    yard = {"k": 3, "statue": (4, 6), **look}
    site = {"cell": "300mm", "joint": "4mm", "spare": 15, "per_box": 12, "scale": "1:20"}
    yield tileprint.make(**yard, **site)
    yield tileprint.make(plan="plan-1-measured.json", color_by="none", cell="300mm", **look)
    yield tileprint.make(plan="plan-1-dominoes.json", cell="300mm", **look)
    yield tileprint.make(size="1x3", statue=(0, 0), piece="domino", color_by="none", **look)
    yield tileprint.make(size=2, fillers=True, color_by="contrast", **look)
    yield tileprint.make(map="hard.txt", fillers=True, effort=0.001, **look)
    yield tileprint.make(size="0.7mx1.1m", cell="300mm", **look)
    for count in 7, 8:
        statues = [(row, 1) for row in range(count)]
        yield tileprint.make(size=8, statue=statues, fillers=True, cell="300mm", **look)
    yield tileprint.make(**yard, color_by="number")
    yield tileprint.make(k=12, statue=(0, 0), window=(1, 2, 3, 5), color_by="level", **look)
    yield tileprint.make(size="2x90", cell="300mm", scale="1:50", **look)
    for by in "level", "call":
        yield tileprint.steps(**yard, by=by)
    yield tileprint.steps(size="2x3", by="tile", **look)
    yield tileprint.steps(k=2, statue=[(0, 0), (0, 3), (3, 0), (3, 3)], by="tile", **look)
    lesson = tileprint.handouts(**yard, pupils=1, hints=1, cutouts=True, seed=7)
    yield from (lesson, lesson.key)
    yield tileprint.handouts(plan="plan-1-dominoes.json", pupils=1, hints=2, **look)
    yield tileprint.handouts(
        size="1x4", statue=(0, 0), piece="domino", fillers=True, pupils=1, **look
    )


def test_every_phrase_of_a_wording_file_is_printed_with_its_values(folder):
    pages = (
        page for drawing in worded_drawings() for page in read.pdf_texts(drawing.render("pdf"))
    )
    printed = set(re.findall("<(.*?)>", " ".join(" ".join(pages).split())))
    wanted = (folder / "wording-printed.txt").read_text(encoding="utf-8").splitlines()
    assert [phrase for phrase in wanted if not fnmatch.filter(printed, phrase)] == []
    stored = re.findall(r'"<([^:>]+)', (folder / "wording.toml").read_text())
    assert [phrase.split(":")[0] for phrase in wanted] == stored
