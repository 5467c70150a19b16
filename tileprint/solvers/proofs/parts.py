"""The parts of a yard that a reason speaks of, but names by a square or a door."""

from tileprint.solvers.ground import Ground
from tileprint.solvers.reasons import Reason


def parts_of(ground: Ground, reason: Reason) -> list[list[int]]:
    """Return the rooms at the doors of a doorway, or else the group of the reason's square."""
    spots = list(map(ground.spot, reason.squares))
    group = ground.group_of(spots[0])
    doors = set(spots) if reason.code == "doorway" else set()
    return list(ground.split([spot for spot in group if spot not in doors])) if doors else [group]
