"""What changed between two filings, most important first. Nothing here needs a database."""

from tieout.changes.comparer import compare, flags

__all__ = ["compare", "flags"]
