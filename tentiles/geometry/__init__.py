"""Meshes and their files, flat regions, layers and beds. Nothing here knows what is printed."""
