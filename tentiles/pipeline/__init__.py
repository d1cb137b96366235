"""The stages joined into what the command line, the page and the API offer."""
