"""`python -m klondike` is the `klondike` command."""

from klondike.frontends.cli.main import main

if __name__ == "__main__":
    main()
