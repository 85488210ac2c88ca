"""One module to a subject. Each prints on the console that it is given."""
