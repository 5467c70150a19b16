"""Look into a workbook's ZIP archive before openpyxl, which sets no limits, unpacks it."""

import zipfile
from io import BytesIO

from tileprint.errors import InputError
from tileprint.limits import MAX_FILE_BYTES
from tileprint.readers.tables.rows import too_many_cells

_MAX_PARTS = 2_000
_MAX_ELEMENTS = 1_000_000
"""openpyxl makes an object of each XML element, so their number sets the time and the memory."""
_ZIP_ENTRY = b"PK\x01\x02"
_STRICT = b'xmlns="http://purl.oclc.org/ooxml/spreadsheetml/'


def check_archive(data: bytes, name: str) -> None:
    """Refuse a workbook that is past the limits once unpacked, or that openpyxl reads as empty."""
    if data.count(_ZIP_ENTRY) > _MAX_PARTS:
        raise too_many_cells(name)
    # Pictures barely compress, so the file's own size is added to allow for them.
    room, elements = MAX_FILE_BYTES + len(data), 0
    archive = zipfile.ZipFile(BytesIO(data))
    for part in archive.infolist():
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("Other methods cannot be stopped at a size.")
        part.file_size = room + 2  # The size that a part claims may be wrong.
        xml = archive.open(part).read(room + 1)
        if b"<!ENTITY" in xml:
            raise zipfile.BadZipFile("Entities can swell, and no spreadsheet writes them.")
        if _STRICT in xml:
            raise InputError(
                f"{name} is a Strict Open XML workbook. Save it as a plain Excel Workbook, or CSV."
            )
        room -= len(xml)
        elements += xml.count(b"<") - xml.count(b"</")
        if room < 0 or elements > _MAX_ELEMENTS:
            raise too_many_cells(name)
