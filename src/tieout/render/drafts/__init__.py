"""A checked draft written back, with the evidence beside each figure."""
