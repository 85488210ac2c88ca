"""Statements from plain files. It needs no store."""

from collections.abc import Mapping
from pathlib import Path

from tieout.errors import PermanentError
from tieout.financials.files import source_of_file
from tieout.financials.reported.models import FilingStatements, Frequency, ReportedStatements
from tieout.financials.reported.reading import filing_statements, statements_of
from tieout.financials.reported.stitching import stitched
from tieout.parsing.models import ParsedFiling


def statements_in(
    filings: Mapping[Path, ParsedFiling], frequency: Frequency | None, years: int | None
) -> ReportedStatements:
    """One filing's are as it prints them, unless periods are asked for."""
    if len(filings) > 1 or frequency or years:
        return stitched(of_files(filings), frequency, years)
    [(path, parsed)] = filings.items()
    return ReportedStatements(statements_of(parsed, source_of_file(path, parsed)))


def of_files(filings: Mapping[Path, ParsedFiling]) -> list[FilingStatements]:
    """To be stitched."""
    names = {
        p.cover.cik: p.cover.company or str(path) for path, p in filings.items() if p.cover.cik
    }
    if len(names) > 1:
        companies = " and ".join(names.values())
        raise PermanentError(f"These files are of {companies}. Give those of one company.")
    sources = {path: source_of_file(path, parsed) for path, parsed in filings.items()}
    if undated := [path for path, source in sources.items() if source.filed is None]:
        raise PermanentError(
            f"{undated[0]} gives no date, so it cannot be put in order. Give it by itself."
        )
    return [filing_statements(parsed, sources[path]) for path, parsed in filings.items()]
