"""Periods: what one is, how people name it, and where it falls in a company's fiscal calendar."""
