"""Cash: how earnings turned into it, where it went, and what is owed."""
