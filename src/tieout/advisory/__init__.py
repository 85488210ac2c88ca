"""Short notes on a symbol, from market signals and the company's filings."""
