"""Faces as flat shapes in millimetres, and whether a nozzle can print them."""
