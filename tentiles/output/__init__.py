"""The output folder: its manifest, and writing to it without losing anything."""
