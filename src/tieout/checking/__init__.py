"""Tying out: whether a sentence's figures and quotations agree with the filings."""

from tieout.checking.audit import discrepancies
from tieout.checking.checker import Checker
from tieout.checking.draft import check_draft
from tieout.checking.models import (
    Check,
    Discrepancy,
    DraftClaim,
    Evidence,
    Mark,
    Passage,
    Verdict,
)

__all__ = [
    "Check",
    "Checker",
    "Discrepancy",
    "DraftClaim",
    "Evidence",
    "Mark",
    "Passage",
    "Verdict",
    "check_draft",
    "discrepancies",
]
