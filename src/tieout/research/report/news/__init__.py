"""What is new, and what is to come."""
