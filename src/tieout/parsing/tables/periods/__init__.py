"""The period of each cell."""
