import re
import warnings
from io import BytesIO
from pathlib import Path

import pytest
from support import readback as read

import tileprint
from tileprint import builtin

pytestmark = pytest.mark.usefixtures("folder")
ENGLISH = builtin.load("wording")
TITLE_ONLY = '[handout]\ntitle = "Pavimenta il cortile"\n'
DRAWINGS = {
    "handouts": "handouts --size 5 --pupils 2 --impossible 1 --hints 1 --seed 1 --key key.pdf",
    "plan": "make --k 2 --statue 1,1 --cell 300mm",
    "proof": "check --size 5 --statue 0,1",
    "steps": "steps --k 2 --statue 1,1 --tree --paper 16:9",
}


def named_keys(message):
    listing = message.partition("here: ")[2].partition(". Add")[0]
    tables = re.findall(r"([a-z, -]+) under \[([a-z-]+)\]", listing)
    return [(table, name) for names, table in tables for name in re.findall("[a-z-]+", names)]


def marked_wording(keys):
    """A wording in which each of these phrases is replaced by a mark that names it."""
    return "".join(f'{table}.{name} = "«{table}.{name}»"\n' for table, name in keys)


@pytest.mark.parametrize("name", DRAWINGS)
def test_one_warning_names_just_the_phrases_that_stay_english(cli, folder, name):
    line = f"{DRAWINGS[name]} --wording it.toml -o a.pdf"
    Path("it.toml").write_text("")
    (warning,) = re.findall("Warning: it.toml .*", cli(line).err)
    keys = named_keys(warning)
    assert len(keys) > 5

    def printed_with(keys):
        Path("it.toml").write_text(marked_wording(keys), "utf-8")
        done = cli(line)
        pages = (text for pdf in folder.glob("*.pdf") for text in read.pdf_texts(pdf.read_bytes()))
        return done.err, "".join("".join(pages).split())

    assert "Warning" not in printed_with(keys)[0]
    # With every phrase marked, the marks on the pages tell which phrases are drawn.
    every = [(table, key) for table, phrases in ENGLISH.items() for key in phrases]
    drawn = set(re.findall(r"«([a-z-]+)\.([a-z-]+)»", printed_with(every)[1]))
    worded = {
        (table, key)
        for table, key in drawn
        if re.search("[A-Za-z]{2}", re.sub("{.*?}", "", str(ENGLISH[table][key])))
    }
    # One phrase is in a PDF's bookmarks, and one is only quoted by another.
    assert worded == set(keys) - {("set", "sheet"), ("answer", "impossible")}


@pytest.mark.parametrize(
    ("format", "tables"),
    [("xlsx", {"materials", "workbook"}), ("csv", set()), ("json", set())],
)
def test_data_formats_are_asked_only_for_their_own_phrases(format, tables):
    Path("it.toml").write_text(TITLE_ONLY)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        tileprint.make(k=1, statue=(0, 0), wording="it.toml").save(BytesIO(), format)
    assert {table for each in caught for table, _ in named_keys(str(each.message))} == tables


def test_the_controls_count_on_a_web_page_alone(cli):
    Path("it.toml").write_text(TITLE_ONLY)
    line = "steps --k 1 --statue 0,0 --wording it.toml -o"
    assert ("screen", "play") in named_keys(cli(line, "a.html").err)
    assert "[screen]" not in cli(line, "{page}.png").err


def test_a_row_of_a_batch_gets_the_warning_as_a_remark():
    Path("it.toml").write_text(TITLE_ONLY)
    Path("jobs.csv").write_text("k,statue,wording\n1,center,it.toml\n1,center,en\n")
    for output in ("out", "all.pdf"):
        first, second = tileprint.batch("jobs.csv", output)
        assert (("summary", "title") in named_keys(first.remarks[0]), second.remarks) == (True, ())


def test_a_file_that_names_its_base_leaves_nothing_untranslated(cli):
    Path("mine.toml").write_text(f'base = "en"\n{TITLE_ONLY}')
    done = cli("handouts --k 2 --pupils 1 --wording mine.toml -o - --format pdf")
    assert "Pavimenta il cortile" in read.pdf_texts(done.data)[0]
    assert "Warning" not in cli("handouts --k 2 --pupils 1 --wording mine.toml -o a.pdf").err
    Path("mine.toml").write_text('base = "tlh"')
    assert "the base 'tlh' is not a wording" in cli("make --k 0 --wording mine.toml -o a.pdf").err


def test_an_unknown_language_is_refused_with_the_known_ones(cli):
    done = cli("make --k 1 --statue 0,0 --wording it -o a.pdf")
    assert (done.code, "Use en" in done.err) == (2, True)
