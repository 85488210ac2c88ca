"""Queries for a company's numbers: tables, statements, series, earnings and guidance."""
