"""From a grid of cells to rows and columns."""
