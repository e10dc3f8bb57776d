"""`python -m mountain` is the `mountain` command."""

from mountain.cli import main

if __name__ == "__main__":
    main()
