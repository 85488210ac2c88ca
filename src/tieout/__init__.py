"""Self-hosted equity research from SEC filings."""
