"""The one grammar for a value and the name before it, whether a result or guidance."""
