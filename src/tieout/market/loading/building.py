"""What the market keeps of a company, made from its facts. Nothing here needs a database."""

from dataclasses import dataclass
from datetime import date

from tieout.collector import collector_paused
from tieout.core.expressions.evaluator import OF_BANKS
from tieout.financials import companyfacts
from tieout.financials.standard.build import CONCEPTS, RECIPES, standard_values
from tieout.financials.standard.versions import StandardValues
from tieout.market import packing, periods
from tieout.market.columns.records import Records, records_of
from tieout.market.loading.profiles import FilerProfile
from tieout.market.models import Lapse
from tieout.market.signs import lapses

VERSION = 1
"""Raise it when the same standard values would be kept otherwise. The next load then redoes all."""


@dataclass(frozen=True)
class KeptValues:
    currency: str
    is_bank: bool
    first_filed: date
    last_filed: date
    packed: bytes
    records: Records
    lapses: tuple[Lapse, ...]


@dataclass(frozen=True)
class CompanyUpdate:
    """What is None stays as it is. A stamp names the source, so that it is not read again."""

    cik: int
    name: str = ""
    """For a company with no profile."""
    profile: FilerProfile | None = None
    profile_stamp: str | None = None
    values: KeptValues | None = None
    facts_stamp: str | None = None
    store_stamp: str | None = None
    """Set when it comes from a researched company's stored values, and not from the SEC."""


def stamp(checksum: int, size: int) -> str:
    return f"{checksum:08x} {size} {RECIPES[:12]} {VERSION}"


@collector_paused()
def from_facts(cik: int, content: bytes) -> tuple[str, KeptValues | None]:
    """The filer's name too. It has no values if it filed no statements in XBRL."""
    company, facts = companyfacts.read_with_company(content, "", CONCEPTS)
    return company.name, kept(cik, standard_values(facts))


@collector_paused()
def kept(cik: int, values: StandardValues) -> KeptValues | None:
    latest = values.latest
    reports = periods.reported((*values.earlier, *latest.values), latest.calendar)
    if not reports:
        return None
    return KeptValues(
        currency=latest.currency,
        is_bank=any(value.metric.key == OF_BANKS.name for value in latest.values),
        first_filed=reports[0].filed,
        last_filed=max(value.filed for value in latest.values),
        packed=packing.packed(values, reports),
        records=records_of(cik, values, reports),
        lapses=(*lapses.late_reports(reports, latest.calendar), *lapses.restatements(values)),
    )
