"""A module for each game: its inventory, its models, its notices and its rules."""
