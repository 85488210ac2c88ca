"""Insiders' activity from files on disk, with no store."""

from collections.abc import Mapping
from datetime import date
from pathlib import Path

from tieout.errors import TieoutError
from tieout.filings.naming import accession_of
from tieout.ownership.activity import activity_of
from tieout.ownership.models import InsiderActivity, OwnershipFiling
from tieout.parsing.models import ParsedFiling


def activity_in(files: Mapping[Path, ParsedFiling], as_of: date | None) -> InsiderActivity:
    """`as_of` is the day of the latest filing unless it is given."""
    filings = _distinct([_filing(path, parsed) for path, parsed in files.items()])
    issuers = {filing.report.issuer_cik: filing.report.issuer for filing in filings}
    if len(issuers) > 1:
        first, second, *_ = issuers.values()
        raise TieoutError(f"These are about {first} and about {second}. Give one company's.")
    activity = activity_of(filings, as_of or max(filing.filed for filing in filings))
    if not activity.filings:
        raise TieoutError(f"None of these was filed by {as_of}. Give a later day.")
    return activity


def _filing(path: Path, parsed: ParsedFiling) -> OwnershipFiling:
    cover = parsed.cover
    if parsed.ownership is None:
        raise TieoutError(f"{path} is a {cover.form}. Give a Form 3, 4 or 5, or a company.")
    filed = cover.filed or cover.signed or cover.period_end
    if filed is None:
        raise TieoutError(f"{path} has no date. Download the filing again.")
    return OwnershipFiling(parsed.ownership, cover.accession or accession_of(path), filed)


def _distinct(filings: list[OwnershipFiling]) -> list[OwnershipFiling]:
    """A folder may hold a form twice: as XML, and in its full submission, which says more."""
    kept: list[OwnershipFiling] = []
    for filing in sorted(filings, key=lambda each: (bool(each.accession), each.filed))[::-1]:
        if all(filing.report != other.report for other in kept):
            kept.append(filing)
    return kept[::-1]
