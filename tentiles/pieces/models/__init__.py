"""Parametric CadQuery models. Each is a frozen value, and only its solids load the kernel."""
