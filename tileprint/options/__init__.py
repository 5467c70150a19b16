"""One definition of the options, for the command line, Python, tables and directives."""
