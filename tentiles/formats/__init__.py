"""STL, 3MF and G-code: reading and writing."""
