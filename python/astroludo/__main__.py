"""`python -m astroludo` is the `astroludo` command."""

from astroludo.cli import main

if __name__ == "__main__":
    main()
