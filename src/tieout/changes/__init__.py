"""What changed between two filings, most important first. Nothing here needs a database."""
