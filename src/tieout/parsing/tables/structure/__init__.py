"""Which rows make a table, under what title and headers, and which add up to which."""
