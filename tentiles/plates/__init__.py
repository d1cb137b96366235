"""Meshes, their cache, and packing them on a bed."""
