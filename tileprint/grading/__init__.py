"""Grade answers: find their faults, whose puzzle each solves, and the grades of a class."""
