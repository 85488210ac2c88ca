"""The standard lines, which mean the same for every company."""
