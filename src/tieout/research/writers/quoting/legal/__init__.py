"""Tells each legal matter by what it is about, what is at stake, and where it stands."""
