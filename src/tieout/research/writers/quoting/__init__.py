"""The writer that needs no model: it chooses among the filings' own sentences."""
