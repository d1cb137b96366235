"""What a piece is: an outline, bands of layers, and faces. And the solids that these give."""
