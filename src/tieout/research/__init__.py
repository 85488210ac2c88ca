"""Cited research in four tiers: a section, a filing, the company, and its short introduction."""
