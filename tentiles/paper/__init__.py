"""What people look at: the preview, the print card, the leaflet and the score sheet."""
