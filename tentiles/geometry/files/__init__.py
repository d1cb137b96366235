"""STL and 3MF, written and read."""
