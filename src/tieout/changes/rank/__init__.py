"""Which differences matter to an investor, and under which topic."""
