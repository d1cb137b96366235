"""Parametric CadQuery models. Each is a frozen value; only asking for its solids loads the kernel."""
