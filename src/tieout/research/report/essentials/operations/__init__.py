"""What the business sold and did: its parts, what moved them, and its own measures."""
