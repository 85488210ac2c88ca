"""A checked draft in the shape that `tieout check --json` prints."""

from collections.abc import Iterable

from tieout.checking.models import DraftClaim


def to_json(claims: Iterable[DraftClaim]) -> dict[str, object]:
    """Marks and evidence stay dataclasses, for the caller's encoder."""
    return {"claims": [_row(claim) for claim in claims]}


def _row(claim: DraftClaim) -> dict[str, object]:
    check = claim.check
    evidence = (each for mark in check.figures + check.quotations for each in mark.evidence)
    return {
        "line": claim.line,
        "text": check.sentence,
        "verdict": check.verdict,
        "evidence": list(dict.fromkeys(evidence)),
        "figures": check.figures,
        "quotations": check.quotations,
    }
