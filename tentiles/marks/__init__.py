"""What stands on a face, as flat shapes in millimetres, and whether a nozzle can print it."""
