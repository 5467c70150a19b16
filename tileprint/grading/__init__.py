"""What is wrong with an answer: its faults, whose puzzle it solves, and the grades of a class."""
