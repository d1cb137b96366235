"""Flat shapes from fonts and from pictures."""
