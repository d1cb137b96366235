"""SVG files as flat ink: drawn as a browser shows them, or refused with what to do."""
