"""A program that uses what the second release added to the library."""

import json
import pickle
from io import BytesIO
from pathlib import Path

import tileprint
from tileprint.plugin import PlanData, register_renderer

patio = tileprint.make(site="walk.toml", gap="5mm", pattern="bricks", legend=False, rulers=False)
assert tileprint.verify(patio, strict=True).valid
assert (patio.to_lift, patio.to_lay) == ((), ())
assert pickle.loads(pickle.dumps(patio)).render("json") == patio.render("json")
assert "Fountain" in patio.inline_svg()
for format, start in {"pdf": b"%PDF", "xlsx": b"PK", "html": b"<!"}.items():
    stream = BytesIO()
    patio.save(stream, format)
    assert stream.getvalue().startswith(start)

saved = json.loads(Path("walk.json").read_text(encoding="utf-8"))
revised = tileprint.make(plan=saved, keep="1-6", block=(6, 6, 2, 2))
assert min(revised.to_lift) > 6
assert set(revised.to_lay) <= {tile.number for tile in revised.tiling}
assert tileprint.verify(revised).valid

terrace = tileprint.make(size="1.1mx1.6m", cell="250mm", cuts=True, statue="center")
assert json.loads(terrace.render("json"))["version"] == 2

finished = tileprint.make(plan=[[1, 1, "."], [1, ".", "."]], keep="all")
assert (finished.tiling.grid(), finished.to_lay) == ([[1, 1, 2], [1, 2, 2]], (2,))
assert len(tileprint.make(map=["..##", "..##", "....", "...."], tiles=[1, 2]).tiling) == 4
assert len(tileprint.make(size=3, tiles="none", shade="chessboard", grid=True).tiling) == 0

review = tileprint.verify([[1, 1], [1, "S"]])
assert (review.valid, review.problems, review.remarks) == (True, (), ())

steps = tileprint.steps(k=2, statue=(1, 1), by="tile")
assert len(steps) == 6
assert steps[2].render("svg") == tileprint.steps(k=2, statue=(1, 1), by="tile", frame=2).render()
assert steps[1].render("svg") != steps[2].render("svg")
assert steps[1:3].render("gif").startswith(b"GIF")

verdict = tileprint.check(size=5, statue_map=True, theme="mono")
assert (len(verdict.statue_squares), verdict.undecided_squares) == (9, ())
assert verdict.drawing.render("pdf").startswith(b"%PDF")

lesson = tileprint.handouts(
    size=5, roster="roster-cp1251.csv", encoding="cp1251", name_column=2, impossible=1, seed=7
)
assert sorted(map(len, lesson.tilings)) == [0, 8]
assert len(set(lesson.codes)) == 2

results = tileprint.batch("jobs.csv", "out", dry_run=True, ignore_column="client")
assert [result.error for result in results] == [None] * 4
assert all(isinstance(result.remarks, tuple) for result in results)


class Chosen:
    description = "The numbers of the tiles that are shown"
    suffixes = (".chosen",)
    takes = "tiling"
    binary, pixels, has_order, shows_bare, media_type = False, False, False, True, "text/plain"

    def render(self, document, out):
        assert isinstance(document.data, PlanData)
        out.write(" ".join(str(tile.number) for tile in document.data.tiles()).encode())


class Touched:
    description = "What there is to touch on a screen"
    suffixes = (".touched",)
    takes = "screen"

    def render(self, document, out):
        screen = document.screen
        lines = [line for section in screen.sections for line in section.lines]
        found = {
            "about": [screen.key, screen.remark, screen.plays, screen.words["next"]],
            "ink": screen.colors["ink"],
            "headings": [section.heading for section in screen.sections],
            "lines": [(line.words, line.value, line.picture is None) for line in lines],
            "spots": [
                (spot.number, spot.label, spot.at, len(spot.rings), len(spot.facts), bool(spot.cut))
                for spot in screen.spots or ()
            ],
            "puzzles": [
                (each.code, each.name, each.task, each.origin, each.pitch, len(each.grid))
                for each in screen.puzzles
            ],
            "turns": [
                (turn.name, len(turn.squares), len(turn.polygon.points), turn.most)
                for each in screen.puzzles
                for turn in each.turns
            ],
        }
        out.write(json.dumps(found).encode())


register_renderer("chosen", Chosen)
register_renderer("touched", Touched)
figure = tileprint.make(k=2, statue=(1, 1), tiles="1-2,5", highlight=5, mark=(0, 0, 2, 2))
assert figure.render("chosen") == b"1 2 5"
spots = json.loads(tileprint.make(plan=saved).render("touched"))["spots"]
assert {spot[0]: spot[-1] for spot in spots} == {
    tile["number"]: "cut_mm" in tile for tile in saved["tiles"]
}
puzzles = json.loads(lesson.render("touched"))["puzzles"]
assert [puzzle[1] for puzzle in puzzles] == ["Ученик А", "Ученик Б"]
