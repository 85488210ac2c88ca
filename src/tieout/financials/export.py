"""Statements as CSV and XLSX: real numbers, and filing text that never becomes a formula."""

from tieout.financials.models import Statements


def to_csv(statements: Statements) -> bytes:
    raise NotImplementedError


def to_xlsx(statements: Statements, company: str) -> bytes:
    raise NotImplementedError
