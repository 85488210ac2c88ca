"""Pure readers of SEC filings: bytes in; blocks, Items, notes and facts out."""
