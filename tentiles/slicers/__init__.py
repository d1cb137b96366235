"""A folder for each slicer: its file names, its projects and profiles, and its user's steps."""
