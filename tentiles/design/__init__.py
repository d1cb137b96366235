"""What the user chooses: parameters, their units and limits, the design file, printers."""
