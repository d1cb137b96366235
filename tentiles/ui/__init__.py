"""The page: a second door to the same build. It needs the extra "ui"."""
