"""The published page, laid out from finished pieces."""
