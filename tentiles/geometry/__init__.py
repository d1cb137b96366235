"""Meshes, flat regions, layers and beds. Nothing here knows what is being printed."""
