"""What a program adds to tentiles, with nothing but its public names."""
