"""Items that refer the reader to some other place, and what is found there."""
