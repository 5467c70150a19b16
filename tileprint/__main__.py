"""Run the command line, as ``python -m tileprint``."""

from tileprint.cli import main

if __name__ == "__main__":
    main()
