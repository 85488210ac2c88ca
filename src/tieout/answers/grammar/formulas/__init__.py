"""From what is asked to expressions: their terms, their arithmetic and their periods."""
