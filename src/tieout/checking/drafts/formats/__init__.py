"""One reader for each format, which gives the blocks of a draft."""
