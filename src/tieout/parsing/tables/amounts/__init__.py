"""The number in each cell, with its unit and its scale."""
