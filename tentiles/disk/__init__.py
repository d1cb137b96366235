"""Writing files so that a full disk or a kill loses nothing."""
