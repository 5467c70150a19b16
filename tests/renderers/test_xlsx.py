import csv
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook
from support.pavings import paved, written

import tileprint


def book_of(**options):
    return load_workbook(BytesIO(tileprint.make(**options).render("xlsx")))


def test_the_order_has_quantities_empty_prices_and_formulas():
    order = book_of(k=3, statue=(1, 1), cell="250mm", per_box=10)["Order"]
    assert list(order.iter_rows(min_row=8, values_only=True)) == [
        ("L-tiles to lay", 21, None, None, None, None),
        ("Spare, 10%", 3, None, None, None, None),
        ("To order", 24, None, None, None, None),
        ("Boxes of 10", 3, None, None, "=B11*D11", "One box of tiles"),
        ("Tiled area", 3.94, "m²", None, "=B12*D12", "Laying only"),
        ("Length of joints", 16.5, "m", None, "=B13*D13", "Filling the joints"),
        ("Length of edge", 9, "m", None, "=B14*D14", "Edging"),
        ("Total", None, None, None, "=SUM(E8:E14)", None),
    ]


def test_the_order_tells_a_supplier_the_job_and_the_tile():
    order = load_workbook(BytesIO(written(paved("patio"), "xlsx", field="Job=007")))["Order"]
    assert [(row[0], row[1].replace("\u00a0", " ")) for row in list(order.values)[1:5]] == [
        ("Job", "007"),
        ("Tile", "L-shaped, of three squares"),
        ("Tile size", "395 mm × 395 mm, with arms 195 mm wide"),
        ("Joint", "5 mm"),
    ]
    prices = {row[0]: row[4:] for row in order.values}
    assert prices["Cut tiles"] == ("=B10*D10", "Cutting only, per tile")
    assert prices["To order"] == ("=B12*D12", "One tile")


def test_the_schedule_is_the_csv_with_numbers_as_numbers():
    plan = tileprint.make(size="4x4", cell="1ft", fillers=True)
    book = load_workbook(BytesIO(plan.render("xlsx")))
    assert (book.sheetnames, book["Schedule"].freeze_panes) == (["Order", "Schedule"], "A2")
    rows = list(book["Schedule"].values)
    assert [list(map(str, row)) for row in rows] == [
        [value.strip() for value in row]
        for row in csv.reader(StringIO(plan.render("csv").decode()))
    ]
    assert {type(value) for row in rows[1:] for value in (*row[:3], *row[5:])} == {int}


def test_a_site_has_its_cuts():
    paving = paved("patio")
    book = load_workbook(BytesIO(written(paving, "xlsx")))
    cuts = list(book["Cuts"].values)[1:]
    marks = [row[7] for row in list(book["Schedule"].values)[1:] if row[7]]
    assert {row[0]: row[1] for row in cuts} == {mark: marks.count(mark) for mark in marks}
    assert len(marks) == len(paving.cuts) == dict(r[:2] for r in book["Order"].values)["Cut tiles"]
    assert max(size for row in cuts for size in row[2:4]) == 395


@pytest.mark.parametrize("text", ["=1+1", "#N/A", "=HYPERLINK(A1)"])
def test_users_text_stays_text(folder, text):
    wording = folder / "words.toml"
    wording.write_text(
        f'materials.order = "{text}"\n[workbook]\nitem = "{text}"\norder = "a/b:[c]"\n'
        f'schedule = "{"long " * 20}"'
    )
    book = book_of(k=1, statue=(0, 0), title=text, field=f"Client={text}", wording=wording)
    cells = [cell for row in book.worksheets[0] for cell in row if cell.value == text]
    assert [cell.data_type for cell in cells] == ["s"] * 4
    assert [len(name) <= 31 for name in book.sheetnames] == [True, True]


def test_no_clock_gets_in():
    archive = ZipFile(BytesIO(tileprint.make(k=1, statue=(0, 0)).render("xlsx")))
    assert {entry.date_time[0] for entry in archive.infolist()} == {1980}
    assert archive.read("docProps/core.xml").count(b">1980-01-01T") == 2
