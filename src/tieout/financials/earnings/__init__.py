"""Earnings releases as data: results, bridges from GAAP, and guidance."""
