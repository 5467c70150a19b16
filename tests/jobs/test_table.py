import contextlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tileprint.errors import InputError
from tileprint.jobs.table import read_jobs
from tileprint.limits import MAX_ROWS

COLUMNS = (
    "k",
    "size",
    "statue",
    "block",
    "window",
    "theme",
    "color_by",
    "title",
    "cell",
    "scale",
    "output",
)
CLEAN = 'k,statue,color_by,title\n3,"1,2",level,Café\n2,"0,0; 3,3",,\n'
VALUES = [
    {"k": "3", "statue": "1,2", "color_by": "level", "title": "Café"},
    {"k": "2", "statue": "0,0; 3,3"},
]
SEMICOLONS = 'k;statue;color_by;title\n3;1,2;level;Café\n2;"0,0; 3,3";;\n'
SAVED = {
    "clean": CLEAN,
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "semicolons": SEMICOLONS,
    "sep line": "sep=;\n" + SEMICOLONS,
    "tabs": "k\tstatue\tcolor_by\ttitle\n3\t1,2\tlevel\tCafé\n2\t0,0; 3,3\n",
    "title": "Plan\nYards, spring term;;\n\n" + SEMICOLONS,
    "empty rows": ",,,\n" + CLEAN.replace("\n", "\n,,,\n\n"),
    "empty columns": ',k,,statue,color_by,title,\n,3,,"1,2",level,Café,\n,2,,"0,0; 3,3",,,\n',
    "headings": CLEAN.replace("k,statue,color_by", " K ,STATUE,--Color-By"),
    "spaces": 'k, statue, color by, title\n3, "1,2" , level, Café \n2, "0,0; 3,3"\n',
    "trailing commas": 'k,statue,color_by,title\n3,"1,2",level,Café,\n2,"0,0; 3,3",,,\n',
    "text formula": SEMICOLONS.replace("1,2", '="1,2"'),
    "header again": CLEAN.replace("\n2", "\nk,statue,color_by,title\n2"),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
@pytest.mark.filterwarnings("ignore:.*Windows-1252")
def test_a_table_as_people_save_it_gives_the_same_jobs(saved, content):
    jobs = read_jobs(saved("jobs.csv", content), COLUMNS)
    assert [job.values for job in jobs] == VALUES
    assert [(job.position, job.problem) for job in jobs] == [(1, None), (2, None)]


def test_a_job_has_the_line_that_it_starts_on(saved):
    path = saved("jobs.csv", 'sep=,\nk,title\n\n1,"two\nlines"\n2,\n')
    first, second = read_jobs(path, COLUMNS)
    assert (first.place, first.values["title"]) == (f"{path}, line 4", "two\nlines")
    assert (second.line, second.position) == (6, 2)


@pytest.mark.parametrize(
    "text", ["k,row,col\n4,10,3", "K;Row;Column\n4;10,0;3.0", "statue\n10,3"], ids=repr
)
def test_a_statue_needs_no_quotes_in_two_columns_or_in_the_only_one(saved, text):
    (job,) = read_jobs(saved("jobs.csv", text), COLUMNS)
    assert (job.values["statue"], job.problem) == ("10,3", None)
    assert not {"row", "col"} & set(job.values)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("k,statue\n4,10.3", "'10.3' is a decimal"),
        ("k,statue\n4,10", "'10' is one number"),
        ("k,statue\n4,3-Oct", "is a date"),
        ("k,statue\n4,Oct-03", "is a date"),
        ("k,statue\n4,10/3/2026", "is a date"),
        ("k;statue\n4;03. Okt", "is a date"),
        ("k,statue\n4,2026-10-03 00:00:00", "is a date"),
        ("k,statue\n4,10,3", "statue '10,3' has no quotes"),
        ("k,statue,title\n4,10,3", "statue '10,3' has no quotes"),
        ("statue,k,title\n(10, 3),4", "has no quotes"),
        ("k,block,title,output\n4,1,1,2x2", "block '1,1' has no quotes"),
        ("k,window,title,output\n4,0,0,4x4", "window '0,0' has no quotes"),
        ("k;statue;title\n4;0,0; 7,7", "statue '0,0; 7,7' has no quotes"),
        ("k,title,output\n4,North, by the gate,\n4,,", "more cells than the header"),
        ("k,theme\n4,dark,mono", "'mono' is in column 3, which has no heading"),
        ("k,row,col\n4,10,", "a 'row' but no 'col'"),
        ("k,row,col\n4,1.5,2", "row '1.5' is not a whole number"),
        ("statue,row,col\ncenter,1,2", "given twice"),
        ("k,scale\n4,01:50", "is a time"),
        ("k,scale\n4,1:50:00 AM", "is a time"),
        ("k,title\n4,#REF!", "is a formula's error"),
    ],
)
def test_a_damaged_value_is_a_problem_of_its_row(saved, text, problem):
    assert problem in read_jobs(saved("jobs.csv", text), COLUMNS)[0].problem


def test_values_that_only_look_damaged_pass(saved):
    text = "statue;k;scale;title\n10,3;4,0;1:50;3-Oct\ncenter;4;1:100;10.3\n"
    assert [job.problem for job in read_jobs(saved("jobs.csv", text), COLUMNS)] == [None, None]


REFUSED = {
    "line 1: the column 'statu' is unknown. Did you mean 'statue'": "k,statu\n3,center",
    "line 2: the column 'Sise' is unknown. Did you mean 'size'": "Yards\nSise;Statu\n3;center",
    "'Column' is given twice": "row,col,Column\n1,2,3",
    "has no jobs": "k,statue\n,\n",
    "is empty": "\n",
    "line 2: a quotation mark is not closed": 'k,title\n3,"North\n4,South\n',
    "line 3: a quotation mark is not closed": 'k,title\n2,\n3,"North\n4,"South"\n',
    "limit of 10,000 rows": "k\n" + "3\n" * (MAX_ROWS + 1),
    "line 2: the row is longer": "k,title\n3," + "x" * 1_000_000,
    "line 1: the row is longer": "," * 1_000_000,
    "old Excel file": b"\xd0\xcf\x11\xe0\xa1\xb1",
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_table_is_refused(saved, message):
    with pytest.raises(InputError, match=message):
        read_jobs(saved("jobs.csv", REFUSED[message]), COLUMNS)


def test_the_sample_table_has_no_bad_row():
    jobs = read_jobs(Path(__file__).parents[2] / "templates" / "jobs.csv", COLUMNS)
    assert [job.problem for job in jobs] == [None] * 5


def test_toml_jobs_lie_over_their_defaults(saved):
    path = saved(
        "jobs.toml",
        "[defaults]\nk = 3\nstatue = [1, 2]\ncolor-by = 'level'\n\n"
        "[[job]]\n\n[[job]]\nsize = '4x7'\nrow = 0\nColumn = 3.0\n",
    )
    first, second = read_jobs(path, COLUMNS)
    assert (first.values, first.defaults) == ({}, {"k": 3, "statue": [1, 2], "color_by": "level"})
    assert second.values == {"size": "4x7", "statue": "0,3"}
    assert (first.place, second.line, second.position) == (f"{path}, line 6", 8, 2)


def test_a_bad_toml_job_leaves_the_others_good(saved):
    path = saved("jobs.toml", "job = [{statue = 10.3}, {them = 'dark'}, {k = 1}]")
    decimal, misspelled, good = read_jobs(path, COLUMNS)
    assert "is a decimal" in decimal.problem
    assert "Did you mean 'theme'?" in misspelled.problem
    assert (good.place, good.problem) == (f"{path}, job 3", None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[jobs]]\nk = 1", "Did you mean 'job'"),
        ("[defaults]\nthem = 'dark'\n[[job]]", "Did you mean 'theme'"),
        ("[job]\nk = 1", "double brackets"),
        ("[[job]]\nstatue = 10,3", "not valid TOML.*line 2"),
    ],
)
def test_a_bad_toml_table_is_refused(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_jobs(saved("jobs.toml", text), COLUMNS)


CSV_BITS = st.sampled_from([*',;\t\n" ', "k", "statue", "row", "col", "title", "3", "1.5", "sep="])
TOML_LINES = st.sampled_from(
    ["[[job]]", "[defaults]", "job = 1", "defaults = []", "row = 1", "col = [2]", "statue = 1.5"]
)


@given(
    st.binary() | st.text() | st.lists(CSV_BITS).map("".join) | st.lists(TOML_LINES).map("\n".join)
)
@pytest.mark.filterwarnings("ignore:.*Windows-1252")
def test_any_file_gives_jobs_or_an_input_error(saved, content):
    for name in ("jobs.csv", "jobs.toml"):
        with contextlib.suppress(InputError):
            assert read_jobs(saved(name, content), COLUMNS)
