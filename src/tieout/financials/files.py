"""Standard values from plain files: filings, and the SEC's company facts. It needs no store."""

import gzip
import json
import zlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from tieout.core.figures import FigureSource, Origin
from tieout.errors import PermanentError
from tieout.filings.models import Company, Filing
from tieout.filings.naming import as_accession
from tieout.financials import companyfacts, own_versions
from tieout.financials.earnings.filling import filled
from tieout.financials.earnings.reading import holds_release, in_order, read_release
from tieout.financials.inline import filed_facts
from tieout.financials.models import FiledFact
from tieout.financials.sources import source_on
from tieout.financials.standard.build import standard_values
from tieout.financials.standard.versions import StandardValues
from tieout.parsing.models import ParsedFiling

LARGEST_FACTS = 256 * 2**20


def is_company_facts(path: Path) -> bool:
    return path.name.lower().endswith((".json", ".json.gz"))


def read(
    filings: Mapping[Path, ParsedFiling], facts_files: list[Path]
) -> tuple[Company, StandardValues]:
    """A company whose CIK no file gives has the CIK 0."""
    companies, facts, releases = [], [], []
    for path in facts_files:
        company, filed = _company_facts(path)
        companies.append(company)
        facts += filed
    for number, (path, parsed) in enumerate(filings.items()):
        companies.append(Company(parsed.cover.cik or 0, parsed.cover.company or path.name))
        if holds_release(parsed):
            source = replace(source_on(parsed.cover), accession=parsed.cover.accession or str(path))
            releases.append(read_release(parsed, source))
        if filing := described(path, parsed, number):
            facts += filed_facts(filing, [*parsed.facts, *own_versions.facts_of(parsed)])
    known = {company.cik: company for company in reversed(companies) if company.cik}
    if len(known) > 1:
        names = " and ".join(company.name for company in reversed(known.values()))
        raise PermanentError(f"These files are of {names}. Give those of one company.")
    values = standard_values(facts)
    latest = filled(values.latest, in_order(releases))
    return next(iter(known.values()), companies[0]), replace(values, latest=latest)


def source_of_file(path: Path, parsed: ParsedFiling) -> FigureSource:
    filing = described(path, parsed, 0)
    return FigureSource(
        origin=Origin.TABLE,
        accession=filing.accession if filing else str(path),
        form=parsed.cover.form,
        filed=filing.filed if filing else None,
    )


def described(path: Path, parsed: ParsedFiling, number: int) -> Filing | None:
    """A lone document does not say when it was filed, so the day it was signed stands in."""
    cover = parsed.cover
    filed = cover.filed or cover.signed or cover.period_end
    if filed is None:
        return None
    named = as_accession(path.name.partition(".")[0]) or as_accession(path.absolute().parent.name)
    return Filing(
        cik=cover.cik or 0,
        accession=cover.accession or named or str(path),
        form=cover.form,
        filed=filed,
        period_end=cover.period_end,
        fiscal_year=cover.fiscal_year,
        fiscal_period=cover.fiscal_period,
        parse_id=number,
    )


def _company_facts(path: Path) -> tuple[Company, list[FiledFact]]:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            content = file.read(LARGEST_FACTS + 1)
        if len(content) > LARGEST_FACTS:
            raise PermanentError(f"It is over the limit of {LARGEST_FACTS >> 20} MB.")
        text = content.decode(json.detect_encoding(content))
        company, facts = companyfacts.read_with_company(text, "Download the file again.")
    except (OSError, EOFError, zlib.error, UnicodeError, PermanentError) as error:
        cause = getattr(error, "strerror", None) or str(error).rstrip(".")
        raise PermanentError(f"{path}: {cause}.") from error
    return Company(company.cik, company.name or path.name), facts
