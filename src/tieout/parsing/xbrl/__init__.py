"""The facts that a filing tags."""
