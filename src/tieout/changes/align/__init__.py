"""Each sentence's counterpart in the other filing, and how the two differ."""
