"""Which clauses of a question ask, which define, and which are asides."""
