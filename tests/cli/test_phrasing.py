"""The command line names flags, and Python names keywords."""

import pickle

import pytest

import tileprint
from tileprint import InputError, TileprintWarning


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Use a lower --per-page.", "Use a lower per_page=."),
        ("Use --k or --size, as in --k 5.", "Use k= or size=, as in k=5."),
        (
            "--per-page '3' is wrong. Give -o a folder.",
            "per_page='3' is wrong. Give output= a folder.",
        ),
        ("Use --by tile, or --cell 300mm.", "Use by='tile', or cell='300mm'."),
        ("--statue 1,1 is taken; allow --fillers.", "statue='1,1' is taken; allow fillers=True."),
        ("--order center-first needs it.", "order='center-first' needs it."),
        ("Give --pupils N (or --effort 0.5).", "Give pupils=N (or effort=0.5)."),
        ("As text, as in --encoding cp1251, or not.", "As text, as in encoding='cp1251', or not."),
        ('Say, as in --name-column 2 --name-column "A b".', 'Say, as in name_column=[2, "A b"].'),
        ("Use --name-column 1 --name-column 2 --name-column 3.", "Use name_column=[1, 2, 3]."),
        ("Save one with 'tileprint make -o plan.json'.", None),
        ("a--k.txt and --k.txt have -1 rows.", None),
    ],
)
def test_flags_become_keywords_once(written, shown):
    for kind in (InputError, TileprintWarning):
        error = kind(written)
        assert str(error) == str(pickle.loads(pickle.dumps(error))) == (shown or written)
        assert str(kind(f"Row 2: {error}")) == f"Row 2: {error}"


@pytest.mark.parametrize("text", ["--dpi", "the pupils' --k 3 -o x", "it's (--by) 'tile'"])
def test_a_users_text_and_file_names_stay_as_they_are(folder, monkeypatch, text):
    monkeypatch.setattr("tileprint.errors.phrasing.verbatim", set())
    with pytest.raises(InputError) as caught:
        tileprint.make(k=text)
    assert str(caught.value).startswith(f"k='{text}' ")
    with pytest.raises(InputError) as caught:
        tileprint.make(map=text)
    assert str(caught.value).startswith(f"{text} does not exist")


def test_a_warning_suits_its_caller(cli):
    with pytest.warns(TileprintWarning, match="Use layout='sheet' or a window="):
        tileprint.make(k=6, statue=(0, 0), layout="figure", paper="a5").render("svg")
    done = cli("make --k 6 --statue 0,0 --layout figure --paper a5 -o a.svg")
    assert "Use --layout sheet or a --window" in done.err


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_rows_of_a_batch_suit_their_caller(cli, folder, jobs):
    (folder / "jobs.csv").write_text("k\n1\n2\nx\n")
    said = cli(f"batch jobs.csv -o out --jobs {jobs}").err
    assert (said.count("allow --fillers"), said.count("--k 'x'")) == (2, 1)
    said = "".join(row.error for row in tileprint.batch("jobs.csv", "out", jobs=jobs))
    assert (said.count("allow fillers=True"), said.count("k='x'"), "--" in said) == (2, 1, False)
