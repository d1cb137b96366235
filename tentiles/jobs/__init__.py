"""The stages joined into what the command line and the page offer: build, validate, slice."""
