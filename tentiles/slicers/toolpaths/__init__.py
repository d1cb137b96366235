"""Whether G-code prints a plate as it was previewed."""
