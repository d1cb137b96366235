"""Read a table of pieces as its sheet shows it: from a file to sheets, and on to records."""
