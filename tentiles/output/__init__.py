"""What the command line, the page and the API offer, and the folder that they write."""
