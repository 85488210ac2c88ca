"""Holds a filing's own MD&A against its XBRL."""

from tieout.checking.models import Discrepancy
from tieout.parsing.models import ParsedFiling


def discrepancies(parsed: ParsedFiling) -> list[Discrepancy]:
    raise NotImplementedError
