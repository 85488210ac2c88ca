"""Reads a question about figures into expressions, with every word accounted for."""
