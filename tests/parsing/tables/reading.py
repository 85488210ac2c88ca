"""Reads invented tables back, as plain values."""

from decimal import Decimal

from tests.support.documents import document, item
from tieout.parsing import parse


def tables_of(*parts, form="10-K", **cover):
    number = "7" if form == "10-K" else "2"
    return parse(document(form, item(number, "Management’s Discussion", *parts), **cover)).tables


def row(table, label):
    return next(each for each in table.rows if each.label == label and each.cells)


def values(table, label):
    return [cell.value for cell in row(table, label).cells]


def units(table, label):
    return [cell.unit for cell in row(table, label).cells]


def periods(table, label):
    return [cell.period and cell.period.label for cell in row(table, label).cells]


def decimals(text):
    return [Decimal(number) for number in text.split()]


def indented(label, points=10):
    return f'<p style="margin:0 0 0 {points}pt">{label}</p>'
