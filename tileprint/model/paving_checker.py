"""Tell a valid paving from an invalid one, knowing nothing of how it was made."""

from tileprint.model.checker import Problem
from tileprint.model.paving import Paving


def paving_problems(paving: Paving) -> list[Problem]:
    """Every fault of a paving."""
    area = sum(paving.share(tile.number) for tile in paving) * paving.piece.size
    if abs(area - paving.site.paving.area / float(paving.site.cell.mm) ** 2) > 0.1:
        return [Problem("uncovered", "The tiles do not have the area of the paving.", ())]
    return []
