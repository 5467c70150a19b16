import gc
import json
import weakref
from importlib import import_module

import pytest
from support import readback as read

import tileprint


def table(folder, *lines, name="jobs.csv"):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def files(folder):
    return sorted(
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()
    )


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_row_is_one_make_with_the_command_line_as_defaults(cli, folder, jobs):
    table(
        folder,
        "K,row,col,theme,output,map",
        "2,1,1,,a.svg,",
        "3.0,4,6,mono,,",
        ",,,,sub/c,m.txt",
        name="in/jobs.csv",
    )
    (folder / "in/m.txt").write_text("...\n...\n")
    assert cli(f"batch in/jobs.csv -o out --k 1 --theme dark --jobs {jobs}").code == 0
    assert {name: (folder / "out" / name).read_bytes() for name in files(folder / "out")} == {
        "a.svg": tileprint.make(k=2, statue=(1, 1), theme="dark").render("svg"),
        "002.pdf": tileprint.make(k=3, statue=(4, 6), theme="mono").render("pdf"),
        "sub/c.pdf": tileprint.make(map="in/m.txt", theme="dark").render("pdf"),
    }


def test_bad_rows_are_reported_by_line_and_the_good_ones_written(cli, folder):
    rows = {
        '2,"1,1",a.svg': None,
        '2,"9,9",b.svg': "last row is 3",
        "2,,c.svg": "no multiple of 3",
        '2,"1,1",A.SVG': "taken by line 2",
        '2,"1,1",../d.svg': "leaves the folder",
        '2,"1,1",/e.svg': "leaves the folder",
        '2,"1,1",C:\\f.svg': "leaves the folder",
        '2,"1,1",..\\g.svg': "leaves the folder",
        '2,"1,1",h.jpg': "unknown suffix",
        "2,1.1,i.svg": "decimal",
        '2,"1,1",s{page}.svg': None,
        '2,"1,1",s1.svg': "taken by line 12",
        '2,"1,1",Nul.svg': "not every system allows",
        '2,"1,1",../OUT2/j.svg': "leaves the folder",
    }
    table(folder, "k,statue,output", *rows)
    done = cli("batch jobs.csv -o out --jobs 1")
    assert (done.code, files(folder)) == (1, ["jobs.csv", "out/a.svg", "out/s1.svg"])
    errors = {
        int(line.split("line ")[1].split(":")[0]): line
        for line in done.err.splitlines()
        if line.startswith("Error")
    }
    expected = {line: words for line, words in enumerate(rows.values(), 2) if words}
    assert errors.keys() == expected.keys()
    assert [line for line, words in expected.items() if words not in errors[line]] == []


def test_a_row_cannot_overwrite_what_the_batch_reads(folder):
    table(folder, "k,statue,output", "1,center,jobs.csv")
    assert "is an input" in tileprint.batch("jobs.csv", ".")[0].error


def test_one_pdf_has_a_bookmark_for_each_row_and_links_that_still_work(folder):
    table(folder, "k,statue,output", "2,center,North", "2,oops,Bad", "6,center,", "1,center,Süd")
    results = tileprint.batch("jobs.csv", "all.pdf")
    assert [bool(result.error) for result in results] == [False, True, False, False]
    marks = read.pdf_bookmarks((folder / "all.pdf").read_bytes())
    assert [(title, page) for depth, title, page in marks if depth == 0] == [
        ("North", 0),
        ("003", 1),
        ("Süd", 4),
    ]
    assert [page for depth, _, page in marks if depth == 1] == [1, 2, 3]
    pdf = read.open_pdf((folder / "all.pdf").read_bytes())
    assert sorted(read.link_targets(pdf, pdf[1])) == [2, 3]


def test_a_dry_run_finds_the_faults_and_writes_nothing(cli, folder):
    table(
        folder,
        "[defaults]",
        "k = 2",
        "[[job]]",
        "statue = [1, 1]",
        "[[job]]",
        "size = 5",
        'statue = "0,1"',
        name="jobs.toml",
    )
    done = cli("batch jobs.toml -o out --format svg --dry-run --jobs 1")
    assert (done.code, files(folder)) == (1, ["jobs.toml"])
    assert ("001.svg" in done.err, "line 5: The yard cannot be tiled" in done.err) == (True, True)


def test_a_rows_random_choice_and_warnings_are_passed_on(folder):
    table(folder, "k,statue,title", "2,random,\U0010fff0")
    (result,) = tileprint.batch("jobs.csv", "out")
    assert ["font=" in result.remarks[0], "Seed" in result.remarks[1]] == [True, True]


@pytest.mark.parametrize(
    ("defaults", "job", "same_as"),
    [
        ("dpi = 100, k = 2, statue = [1, 1]", "width = 400", {"width": 400}),
        ("width = 400, size = 4, row = 1", "k = 2, col = 1, dpi = 20", {"dpi": 20}),
        ("k = 2, row = 0, col = 0, dpi = 20", "statue = '1,1'", {"dpi": 20}),
        ("k = 2, row = 1, col = 1, joint = '3mm'", "cell = '1m'", {"cell": "1m", "joint": "3mm"}),
    ],
)
def test_a_toml_job_overrules_the_tables_defaults_and_they_the_callers(
    folder, defaults, job, same_as
):
    table(folder, f"defaults = {{format = 'png', {defaults}}}", f"job = [{{{job}}}]", name="j.toml")
    (result,) = tileprint.batch("j.toml", "out", size="2x3", width=99)
    options = same_as if same_as.keys() & {"dpi", "width"} else {"width": 99, **same_as}
    assert result.paths[0].read_bytes() == tileprint.make(k=2, statue=(1, 1), **options).render(
        "png"
    )


def test_a_column_of_ones_own_can_be_ignored(cli, folder):
    table(folder, "k,statue,Our remarks,title", "2,center,#REF!,Mine", ",,not a job,")
    assert '--ignore-column "Our remarks"' in cli("batch jobs.csv -o out").err
    done = cli("batch jobs.csv -o out --ignore-column title --ignore-column", "our remarks")
    assert (done.code, files(folder / "out")) == (0, ["001.pdf"])
    assert (folder / "out/001.pdf").read_bytes() == tileprint.make(k=2, statue="center").render(
        "pdf"
    )
    with pytest.warns(tileprint.TileprintWarning, match="no column 'titel'"):
        tileprint.batch("jobs.csv", "out", ignore_column=["Our remarks", "titel"])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("jobs.csv", "k,statue,output,mine\n1,center,Двор,x"),
        ("jobs.toml", "job = [{k = 1, statue = 'center', output = 'Двор', mine = 1}]"),
    ],
)
def test_the_default_encoding_is_the_tables_too(folder, name, text):
    (folder / name).write_bytes(text.encode("cp1251"))
    tileprint.batch(name, "out", encoding="cp1251", ignore_column="mine")
    assert files(folder / "out") == ["Двор.pdf"]


def test_names_that_windows_reserves_are_refused_on_every_system(folder):
    reserved = ["CONIN$.pdf", "com¹", "nul .pdf", "aux/a.pdf", "a\\lpt1.x.pdf", "a?.pdf"]
    allowed = ["null.pdf", "con-1.pdf", "Acme Inc./a.pdf"]
    table(folder, "output", *reserved, *allowed)
    results = tileprint.batch("jobs.csv", "out", k=1, statue="center", dry_run=True)
    assert ["not every system" in result.error for result in results[:6]] == [True] * 6
    assert [result.error for result in results[6:]] == [None] * 3


def test_one_pdf_keeps_no_rows_plan_once_it_is_drawn(folder, monkeypatch):
    module, alive, most = import_module("tileprint.api.batch"), weakref.WeakValueDictionary(), []

    def plan_for(options, plan_for=module.plan_for):
        gc.collect()
        most.append(len(alive))
        plan = plan_for(options)
        alive[len(most)] = plan._styled
        return plan

    monkeypatch.setattr(module, "plan_for", plan_for)
    table(folder, "k,statue", *["1,center"] * 5)
    tileprint.batch("jobs.csv", "all.pdf")
    assert max(most) <= 2


def test_a_default_passes_over_the_rows_that_it_is_not_for(folder):
    (folder / "a.toml").write_text('cell="1m"\n[outline]\nwidth="3m"\nheight="2m"')
    table(folder, "site,size,output", "a.toml,,a.json", ",2,b.json")
    results = tileprint.batch("jobs.csv", "out", gap="5mm", fillers=True)
    assert [result.error for result in results] == [None, None]
    site, yard = (json.loads(result.paths[0].read_text()) for result in results)
    assert (site["site"]["gap_mm"], len(yard["tiles"])) == (5, 2)


def test_the_advice_on_a_decimal_statue_uses_its_own_numbers(folder):
    (folder / "jobs.csv").write_text("k;statue\n3;1.2\n")
    (result,) = tileprint.batch("jobs.csv", "out", dry_run=True)
    assert "type it again as in 1,2," in str(result.error)
