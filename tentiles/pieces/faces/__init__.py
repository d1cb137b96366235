"""A tile's face as flat shapes in millimetres, and whether a nozzle can print it."""
