"""Tables. `grid`, `rows` and `headers` run in every parse, and `reading` when asked for."""
