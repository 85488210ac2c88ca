"""Tying out: whether a sentence's figures and quotations agree with the filings."""

from tieout.checking.audit import discrepancies
from tieout.checking.checker import Checker
from tieout.checking.drafts.models import DraftClaim
from tieout.checking.drafts.tying import check_draft
from tieout.checking.models import (
    Alternative,
    Check,
    CitedText,
    Discrepancy,
    Evidence,
    Field,
    Mark,
    Verdict,
)
from tieout.core.ticks import TickKind

__all__ = [
    "Alternative",
    "Check",
    "Checker",
    "CitedText",
    "Discrepancy",
    "DraftClaim",
    "Evidence",
    "Field",
    "Mark",
    "TickKind",
    "Verdict",
    "check_draft",
    "discrepancies",
]
