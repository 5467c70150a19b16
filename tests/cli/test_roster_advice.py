"""What `handouts` says of a roster with staff in it, and whether its advice keeps every pupil."""

import json
import re

import pytest

import tileprint

ROSTER = """Nachname;Vorname;Rolle
Weiß;Sabine;Lehrkraft
Müller;Jan;Schüler
Koch;Ida;Schülerin
Roth;Ole;Schüler
Wolf;Mia;Schülerin
Hahn;Peter;Schulbegleitung
"""
PUPILS = ["Jan Müller", "Ida Koch", "Ole Roth", "Mia Wolf"]
COMMAND = "handouts --k 3 --roster class.csv -o class.pdf"


def names(folder, text, **options):
    (folder / "class.csv").write_text(text, encoding="utf-8")
    key = tileprint.handouts(k=3, roster="class.csv", **options).key
    return [pupil["name"] for pupil in json.loads(key.render("json"))["pupils"]]


def test_the_advice_names_all_staff_and_keeps_every_pupil(cli, folder):
    (folder / "class.csv").write_text(ROSTER, encoding="utf-8")
    warning = " ".join(cli(COMMAND).err.split())
    assert "'Lehrkraft' or 'Schulbegleitung'" in warning
    advice = " ".join(re.findall(r"--only Rolle=\w+", warning))
    assert "Read 4 names" in cli(f"{COMMAND} {advice}").err


def test_only_says_which_values_it_left_out(cli, folder):
    (folder / "class.csv").write_text(ROSTER, encoding="utf-8")
    said = " ".join(cli(f"{COMMAND} --only Rolle=Schüler").err.split())
    assert "left out 4 rows: 'Schülerin' (2), 'Lehrkraft' (1) and 'Schulbegleitung' (1)." in said


def test_only_takes_a_list_of_values_in_python(folder):
    assert names(folder, ROSTER, only={"Rolle": ["Schüler", "Schülerin"]}) == PUPILS
    with pytest.raises(tileprint.InputError, match="no value for 'Rolle'"):
        names(folder, ROSTER, only={"Rolle": []})


@pytest.mark.parametrize("mark", [";", "\t", "|"])
@pytest.mark.parametrize(
    "header", ["Name, Vorname;Klasse", "Nachname, Vorname;Ort", "Ort;Name, Vorname;Klasse"]
)
def test_a_comma_in_a_heading_is_no_separator(folder, header, mark):
    wanted = ["Müller, Jan", "Koch, Ida", "Müller, Mia"]
    rows = [
        ";".join(name if "," in cell else "7b" for cell in header.split(";")) for name in wanted
    ]
    assert names(folder, "\n".join([header, *rows]).replace(";", mark)) == wanted


def test_a_german_particle_stands_before_the_surname(folder):
    text = "Familienname;Vornamen;Namensbestandteil vorangestellt\nHeide;Karl;von der\nKoch;Ida;"
    assert names(folder, text) == ["Karl von der Heide", "Ida Koch"]
