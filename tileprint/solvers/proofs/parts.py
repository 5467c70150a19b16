"""Find the parts of a yard that a reason is about, from the square or doors that it names."""

from tileprint.solvers.ground import Ground
from tileprint.solvers.reasons import Reason


def parts_of(ground: Ground, reason: Reason) -> list[list[int]]:
    """Return the spots of each room beside a doorway reason's doors.

    For any other reason, return one list: the group that holds the reason's first square.
    """
    spots = list(map(ground.spot, reason.squares))
    group = ground.group_of(spots[0])
    doors = set(spots) if reason.code == "doorway" else set()
    return list(ground.split([spot for spot in group if spot not in doors])) if doors else [group]
