"""Amounts: what one is, how it is read from prose or a table's cell, and how it is printed."""
