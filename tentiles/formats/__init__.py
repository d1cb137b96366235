"""STL, 3MF, G-code and the manifest: reading and writing."""
