"""The letters that the SEC's staff and a company exchange while a filing is reviewed."""
