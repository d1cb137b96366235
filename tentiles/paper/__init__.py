"""The preview and the print card."""
