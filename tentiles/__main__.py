"""`python -m tentiles`."""

from .cli import main

main()
