"""Which jobs there are and what follows what. Features say what is missing; this enqueues it."""
