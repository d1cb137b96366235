"""Find a font, and read its outlines."""
