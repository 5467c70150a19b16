import pytest
from openpyxl import Workbook


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Write text, bytes, or a list of rows as a workbook, and give the file's path."""
    folder = tmp_path_factory.mktemp("tables")

    def save(name, content, formats=()):
        path = folder / name
        if isinstance(content, list):
            book = Workbook()
            for row in content:
                book.active.append(row)
            for cell, number_format in dict(formats).items():
                book.active[cell].number_format = number_format
            book.save(path)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save
