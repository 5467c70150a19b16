"""The public functions, one to a file. Each takes options, and returns drawings or answers."""
