"""From the SEC's bulk files, its daily index or the store, into the market's tables."""
