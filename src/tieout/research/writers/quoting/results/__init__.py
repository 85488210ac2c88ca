"""What a discussion of results says moved, and why."""
