"""What the user chooses: the parameters, their limits, and the design file."""
