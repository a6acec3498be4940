"""`python -m getess`."""

from getess.cli import main

if __name__ == "__main__":
    main()
