"""What a company says that it expects, how that changed, and what then happened."""
