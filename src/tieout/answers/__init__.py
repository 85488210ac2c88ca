"""Answers to a reader's questions, from retrieved passages and the financials."""
