"""The whole market: every filer's standard values, screens over them, peers and warning signs."""
