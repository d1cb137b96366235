"""The parts of a box, and racks. design/box.py puts them together."""
