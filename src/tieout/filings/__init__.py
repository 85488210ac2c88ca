"""Companies, their filings, and the documents and parses kept for them."""
