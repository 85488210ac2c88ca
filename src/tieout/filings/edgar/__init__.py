"""Keeping the store in step with EDGAR."""
