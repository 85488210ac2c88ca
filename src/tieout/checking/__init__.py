"""Tying out: whether a sentence's figures and quotations agree with the filings."""

from tieout.checking.audit import discrepancies
from tieout.checking.checker import Checker
from tieout.checking.drafts.models import DraftClaim
from tieout.checking.drafts.tying import check_draft
from tieout.checking.models import (
    Alternative,
    Check,
    Discrepancy,
    Evidence,
    Field,
    Mark,
    Passage,
    Verdict,
)
from tieout.core.ticks import TickKind

__all__ = [
    "Alternative",
    "Check",
    "Checker",
    "Discrepancy",
    "DraftClaim",
    "Evidence",
    "Field",
    "Mark",
    "Passage",
    "TickKind",
    "Verdict",
    "check_draft",
    "discrepancies",
]
