"""The long-running processes, and the workers that a waiting command starts."""
