"""A copy of the standard values as arrays, so that a screen works on all companies at once."""
