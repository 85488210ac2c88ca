"""Each group of settings, and the objects that it describes."""
