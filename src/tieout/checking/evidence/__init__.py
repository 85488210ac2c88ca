"""The figures that a filing prints."""
