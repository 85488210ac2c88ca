"""Every number in a filing's tags and tables, read once into a `Figure`."""
