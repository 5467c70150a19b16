"""A user's script. It checks what it is told, and leaves its files in out/."""

import base64
import warnings
from pathlib import Path

import pages_plugin
import tiling_plugin

import tileprint
from tileprint import plugin


def plans():
    plan = tileprint.make(k=5, statue=(10, 3), theme="blueprint", field={"Project": "North"})
    assert isinstance(plan, tileprint.Plan)
    assert isinstance(plan, tileprint.Drawing)
    assert list(plan.save("out/yard.pdf")) == [Path("out/yard.pdf")]
    plan.save(Path("out/yard.picture"), format="svg")
    assert plan.render() == plan.render(format="svg") == Path("out/yard.picture").read_bytes()
    assert (plan.seed, plan.fillers) == (None, 0)

    tiling, yard = plan.tiling, plan.tiling.yard
    tile = tiling.tile_at(row=10, col=4)
    assert isinstance(tiling, tileprint.Tiling)
    assert isinstance(tile, tileprint.Tile)
    assert (tile.number, tile.cells) == (50, ((10, 4), (10, 5), (11, 5)))
    assert tiling.tile_at(10, 3) is None
    assert tiling.grid()[10][3] == -1
    assert tiling.grid(window=(10, 3, 1, 3)) == [[-1, 50, 50]]
    assert (len(tiling), [tile.number for tile in tiling]) == (341, list(range(1, 342)))
    assert (tiling.piece, tiling.order, tiling.start) == ("tromino", "recursive", 1)
    assert (yard.rows, yard.cols, list(yard.statues)) == (32, 32, [(10, 3)])
    assert not yard.blocked
    assert not yard.outside

    awkward = tileprint.make(size=(5, 5), statue="0,1", fillers=True)
    assert (awkward.fillers, awkward.fillers_proven) == (3, True)
    huge = tileprint.make(k=20, statue=(0, 0), window=(0, 0, 4, 4))
    assert huge.tiling.tile_at(2**20 - 1, 2**20 - 1).cells[-1] == (2**20 - 1, 2**20 - 1)


def figures():
    plan = tileprint.make(k=3, statue=[4, 6], legend=False, rulers=False)
    assert (
        plan.render() == tileprint.make(k=3, statue="4,6", no_legend=True, no_rulers=True).render()
    )
    assert "statue at row 4, column 6" in plan.alt_text
    assert plan.inline_svg().startswith("<svg")
    assert 'aria-label="A yard"' in plan.inline_svg(alt="A yard")
    assert plan.data_uri().startswith("data:image/svg+xml")
    kind, data = plan.data_uri(format="png").split(",")
    assert (kind, base64.b64decode(data)[1:4]) == ("data:image/png;base64", b"PNG")


def lessons():
    steps = tileprint.steps(by="call", k=2, statue="random", seed=4)
    assert isinstance(steps, tileprint.Steps)
    assert (len(steps.tiling), steps.seed) == (5, 4)
    steps.save("out/steps.gif")

    lesson = tileprint.handouts(k=3, pupils=4, per_page=2, hints=1, cutouts=True, seed=7)
    assert isinstance(lesson, tileprint.Handouts)
    assert (len(set(lesson.codes)), lesson.seed) == (4, 7)
    assert len({tuple(tiling.yard.statues) for tiling in lesson.tilings}) == 4
    lesson.save("out/class.pdf")
    lesson.key.save("out/answers.pdf")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        tileprint.handouts(k=1, pupils=5, seed=1)
    assert tileprint.TileprintWarning in [warning.category for warning in caught]


def answers():
    verdict = tileprint.check(size=5, statue=(0, 1))
    assert isinstance(verdict, tileprint.Verdict)
    assert (verdict.tileable, verdict.fillers, verdict.fillers_proven) == (False, 3, True)
    assert (list(verdict.statues), verdict.seed) == ([(0, 1)], None)
    assert (0, 0) in verdict.statue_moves
    assert verdict.reason
    assert verdict.advice
    assert tileprint.check(k=3).reason_code == "area-remainder"
    assert tileprint.check(k=3, statue=(0, 0), count=True).tilings == 30355
    four = tileprint.check(k=2, statue=[(0, 0), (0, 3), (3, 0), (3, 3)])
    assert (four.one_per_quadrant, four.three_form_tile) == (True, False)

    assert tileprint.verify("answer-right.txt").valid
    review = tileprint.verify(file="answer-wrong.txt", k=2, statue=(1, 1))
    assert isinstance(review, tileprint.Review)
    assert (review.valid, len(review.problems)) == (False, 2)
    problem = review.problems[0]
    assert (problem.code, list(problem.cells)) == ("wrong-shape", [(1, 2), (2, 2), (3, 2)])
    assert "Tile C" in problem.message


def batches():
    Path("two.csv").write_text('k,statue\n2,"1,1"\n2,"9,9"\n')
    good, bad = tileprint.batch("two.csv", "out", format="svg", jobs=2, title="Row")
    assert isinstance(good, tileprint.JobResult)
    assert (good.line, good.error, list(good.remarks)) == (2, None, [])
    assert list(good.paths) == [Path("out/001.svg")]
    assert (bad.place, list(bad.paths), "9,9" in bad.error) == ("two.csv, line 3", [], True)
    assert len(tileprint.batch(table="two.csv", output="dry", dry_run=True)) == 2
    assert not Path("dry").exists()


class Blank(tiling_plugin.R):
    def render(self, document, out):
        out.write(b"The same for every drawing.")


def errors():
    for wanted, attempt in [
        (tileprint.InputError, lambda: tileprint.make(k=2, statue=(9, 9))),
        (tileprint.NoTilingError, lambda: tileprint.make(size=3)),
        (tileprint.OutputError, lambda: plugin.check_renderer(Blank)),
        (tileprint.UndecidedError, lambda: tileprint.make(map="hard.txt", effort=0.001)),
    ]:
        try:
            attempt()
        except tileprint.TileprintError as error:
            raised = error
        else:
            raised = None
        assert isinstance(raised, wanted), wanted


def renderers():
    for name, module in ("shapes", pages_plugin), ("squares", tiling_plugin):
        plugin.check_renderer(module.R)
        plugin.register_renderer(name, module.R)
    plugin.check_renderer("squares")
    plan = tileprint.make(k=2, statue=(1, 2))
    plan.save("out/yard.squares")
    plan.save("out/yard.shapes")

    box = plugin.rectangle(10, 10, 60, 20, fill="#bfe0f7", stroke="#1b2430")
    words = plugin.Text(40, 22, "Divide and conquer", size=5, anchor="middle")
    dots = plugin.Stamps(plugin.Polygon([(0, 0), (4, 0), (4, 4), (0, 4)], "#ff0000"), [(2, 2)])
    digits = plugin.Labels(plugin.Text(0, 0, "", 4), ["1", "2"], [(10, 37), (20, 37)])
    first = plugin.Page(80, 40, [box, words, dots, digits, plugin.Link(10, 10, 60, 20, 1)])
    second = plugin.Page(80, 40, [], background=None, bookmarks=((0, "End"),))
    plugin.draw([first, second], title="Motto", description="A motto").save("out/motto.pdf")


if __name__ == "__main__":
    for part in plans, figures, lessons, answers, batches, errors, renderers:
        part()
