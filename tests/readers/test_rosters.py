import contextlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tileprint.errors import InputError
from tileprint.limits import MAX_ROWS
from tileprint.readers.rosters import read_roster

SAVED = {
    "plain": "Zoë Doe\nJohn Roe\n",
    "untidy": "\n  Zoë   Doe \n\nJohn\xa0Roe",
    "utf-16": "Zoë Doe\r\nJohn Roe\r\n".encode("utf-16"),
    "windows": "Zoë Doe\r\nJohn Roe\r\n".encode("cp1252"),
    "empty columns": ",Zoë Doe,\n,John Roe,\n",
    "one column": "Class 7b\nNAME\nZoë Doe\nJohn Roe\n",
    "other columns": "id,Student Name,teacher name\n1,Zoë Doe,T\n,,\n2,John Roe,T\n",
    "two halves": "sep=;\nClass 7b;;\nSurname;First_Name;Year\nDoe;Zoë;7\nRoe;John;7\n",
    "total": "Name,Mark\nZoë Doe,1\nJohn Roe,2\nTotal,3\n",
    "tabs": "\tlast\tfirst\n0\tDoe\tZoë\n1\tRoe\tJohn\n",
    "name is the last half": "Name;Vorname\nDoe;Zoë\nRoe;John\n",
    "name is the first half": "Name,Surname\nZoë,Doe\nJohn,Roe\n",
    "name is whole": "First name,Name\nZoë,Zoë Doe\nJohn,John Roe\n",
    "workbook": [["Class 7b"], [], ["No", "Name"], [1, "Zoë Doe"], [2, "John Roe"], [3]],
    "plain workbook": [["Zoë Doe"], [], ["John Roe"]],
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
@pytest.mark.filterwarnings("ignore:.*Windows-1252")
def test_a_roster_as_people_save_it_gives_the_same_names(saved, content):
    assert read_roster(saved("class", content)) == ["Zoë Doe", "John Roe"]


@pytest.mark.parametrize("header", ["", "Name\n"])
@pytest.mark.parametrize("line", ["Doe, Jane\n", '"Doe, Jane"\n'])
def test_a_name_keeps_its_comma_and_may_repeat(saved, header, line):
    assert read_roster(saved("class.csv", header + line * 2)) == ["Doe, Jane"] * 2


REFUSED = {
    "line 1: 'id, who' has several columns": "id,who\n1,Jane Doe\n",
    "'1, Jane Doe' has several columns": "1, Jane Doe\n2, John Roe\n",
    "'Nmae' is unknown. Did you mean 'name'": "Nmae;Year\nJane Doe;7\n",
    "Did you mean 'first name'": "Frist name,Last name\nJane,Doe\n",
    "two columns are called 'Name'": "Name,Name\nJane,John\n",
    "line 2: the row has more cells": "Name,Year\nDoe, Jane,7\n",
    "row 2: the name '=B2' is a formula": [["Name"], ["=B2"]],
    "has no names": "Name,Year\n",
    "limit of 2,000 characters": "x" * 2001,
    "limit of 10,000 rows": "Jane\n" * (MAX_ROWS + 1),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_roster_is_refused(saved, message):
    with pytest.raises(InputError, match=message):
        read_roster(saved("class", REFUSED[message]))


def test_the_sample_roster_holds_placeholders():
    names = read_roster(Path(__file__).parents[2] / "templates" / "roster.csv")
    assert names == [f"Pupil {letter}" for letter in "ABCDEF"]


BITS = st.sampled_from([*',;\t\n" ', "name", "first name", "surname", "Doe", "7", "sep="])


@given(st.binary() | st.text() | st.lists(BITS).map("".join))
@pytest.mark.filterwarnings("ignore:.*Windows-1252")
def test_any_file_gives_names_or_an_input_error(saved, content):
    with contextlib.suppress(InputError):
        assert all(read_roster(saved("class.csv", content)))
