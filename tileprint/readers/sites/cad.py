"""Shapes from CAD drawings."""

from pathlib import Path

from tileprint.model.contour import Contour
from tileprint.readers.sites.section import Section


def drawing_path(section: Section, site_file: Path) -> Path:
    return site_file.parent / section.text("file")


class Drawings:
    def __init__(self, site_file: Path):
        self._site_file = site_file

    def outline(self, section: Section) -> Contour:
        return self.only(section)

    def in_place(self, section: Section) -> list[Contour]:
        return [self.only(section)]

    def only(self, section: Section) -> Contour:
        raise section.error("file: drawings cannot be read yet. Give the corners as points.")
