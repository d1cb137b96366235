"""What only reads older and hand-written files. It gives the parameters of today."""
