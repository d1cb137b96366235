"""What a face can show. Each kind of element draws itself, and has a zone, a fit and a colour."""
