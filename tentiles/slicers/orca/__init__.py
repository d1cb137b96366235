"""OrcaSlicer and Bambu Studio, which share their formats."""
