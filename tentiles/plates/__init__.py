"""Pieces as checked meshes, and plates of them."""
