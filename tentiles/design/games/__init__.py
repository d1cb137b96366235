"""A module for each game, which describes its pieces."""
