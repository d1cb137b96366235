"""Cura."""
