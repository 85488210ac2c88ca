"""Faults that need a person: stored once while they last, and delivered by jobs."""
