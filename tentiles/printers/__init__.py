"""Printers as plain data."""
