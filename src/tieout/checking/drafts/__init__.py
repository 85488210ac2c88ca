"""Drafts as people have them, read into one model and checked figure by figure."""
