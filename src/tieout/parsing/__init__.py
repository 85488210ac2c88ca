"""Pure readers of SEC filings: bytes in; blocks, Items, notes and facts out."""

from tieout.parsing.errors import UnreadableFilingError
from tieout.parsing.filing import parse

__all__ = ["UnreadableFilingError", "parse"]
