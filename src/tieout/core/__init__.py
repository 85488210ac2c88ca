"""The vocabulary of the field, shared by every feature. Nothing here does I/O."""
