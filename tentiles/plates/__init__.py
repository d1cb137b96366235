"""A printer as data, pieces as checked meshes, and plates of them."""
