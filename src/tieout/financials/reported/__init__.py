"""The primary statements as a company prints them, in one filing or stitched across many."""
