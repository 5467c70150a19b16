import contextlib
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tileprint.errors import InputError, TileprintWarning
from tileprint.limits import MAX_FILE_BYTES
from tileprint.readers.text import decode, parse_toml, read_text

PATH = Path("file.txt")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_endings_give_the_same_text(encoding, ending):
    assert decode(f"café{ending}€{ending}".encode(encoding), PATH) == "café\n€\n"


@pytest.mark.parametrize("text", ["× ½\n", "\x1b[31m1\x1b[0m\n", "┌─┬─┐\n", "王小明\n", ""])
def test_utf_8_is_read_however_odd_its_text_and_whatever_encoding_is_named(text):
    assert decode(text.encode(), PATH) == decode(text.encode(), PATH, "cp1251") == text


@pytest.mark.parametrize("name", ["Zoë", "ÉLODIE", "O’Neil", "Núñez"])
def test_other_bytes_are_read_as_windows_1252_with_a_warning_that_shows_a_word(name):
    with pytest.warns(TileprintWarning, match=f"'{name}'.*encoding="):
        assert decode(f"Ann\n1,{name} Lee\n".encode("cp1252"), PATH) == f"Ann\n1,{name} Lee\n"


@pytest.mark.parametrize(("text", "encoding"), [("Иван", "cp1251"), ("山田　花子", "shift_jis")])
def test_a_named_encoding_is_used_without_a_warning(text, encoding):
    assert decode(text.encode(encoding), PATH, encoding) == text


def test_bytes_that_are_not_in_the_named_encoding_are_refused():
    with pytest.raises(InputError, match=r"utf-8.*encoding="):
        decode(b"Zo\xeb\n", PATH, "utf-8")


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("é\r\n".encode("utf-16"))))
    assert read_text(Path("-")) == "é\n"
    monkeypatch.setattr("sys.stdin", None)
    with pytest.raises(InputError, match="no standard input"):
        read_text(Path("-"))


def test_a_code_fence_is_dropped_and_lines_keep_their_numbers():
    assert decode(b"```csv\nk\n3\n```\n", PATH) == "\nk\n3\n"


def test_a_stray_zero_byte_is_not_taken_for_utf_16():
    with pytest.raises(InputError, match="not a text file"):
        decode(b"first name,last name\nPupil,\0A\n", PATH)


def test_a_long_run_of_carriage_returns_is_read_at_once():
    assert decode(b"\r" * 1_000_000, PATH) == "\n" * 1_000_000


def test_a_missing_file_a_folder_and_a_huge_file_are_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    for name, message in [("absent", "does not exist"), (".", "is a folder"), ("huge", "64 MB")]:
        with pytest.raises(InputError, match=message):
            read_text(tmp_path / name)


@pytest.mark.parametrize(
    "text",
    ["a." * 100_000 + "a = 1", "a = " + "[" * 100_000, "a = " + "9" * 5000, "#" * 9_000_000],
    ids=["dotted key", "nesting", "digits", "length"],
)
def test_toml_that_would_exhaust_the_parser_is_refused(text):
    with pytest.raises(InputError):
        parse_toml(text, PATH)


@pytest.mark.filterwarnings("ignore::tileprint.errors.TileprintWarning")
@given(st.binary())
def test_any_bytes_give_text_or_an_input_error(data):
    with contextlib.suppress(InputError):
        assert "\r" not in decode(data, PATH)


@pytest.mark.parametrize(("text", "encoding"), [("出席番号", "shift_jis"), ("Müller", "cp850")])
def test_bytes_that_windows_1252_lacks_are_refused(text, encoding):
    with pytest.raises(InputError, match=r"Windows-1252.*encoding="):
        decode(text.encode(encoding), PATH)
