"""English as filings and analysts write it. Nothing here does I/O."""
