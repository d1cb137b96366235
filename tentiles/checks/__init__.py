"""One small function for each rule; findings as data. Nothing here loads the CAD kernel."""
