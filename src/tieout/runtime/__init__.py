"""Settings turned into objects, the long-running processes, and the embedded programs."""
