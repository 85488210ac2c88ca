"""Finding passages: PostgreSQL's full text and vectors, ranked together."""
