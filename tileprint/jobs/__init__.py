"""A batch's table of jobs: reading it, checking its rows, and the processes that draw them."""
