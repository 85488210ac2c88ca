"""The risks that filings put a size on."""
