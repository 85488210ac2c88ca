"""What a sentence asserts with each of its figures."""
