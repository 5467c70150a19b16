"""The public functions: options in, drawings and answers out. One file for each."""
