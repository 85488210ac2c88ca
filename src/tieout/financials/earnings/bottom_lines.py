"""Revenue, net income and earnings per share, known by their place and by their kind of words.

No list of labels covers every company. These lines are named from a few words in any order, so a
label counts when it has no other word, and the statement's order tells one net income from another.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from tieout.core import metrics
from tieout.core.amounts.models import Unit
from tieout.core.figures import GAAP
from tieout.financials.earnings.printed import Printed, agreed, grouped
from tieout.financials.figures.names import tidy, undated, words_of
from tieout.financials.figures.signs import signed
from tieout.financials.figures.terms import basis_in
from tieout.financials.figures.wholes import MINORITY

_FILLER = {"net", "total", "consolidated", "and", "the", "of", "gaap", "u", "s", "us", "reported"}
_PROFITS = {"income", "earnings", "loss", "losses", "profit"}
_SALES = {"revenue", "revenues", "sales"}
_DILUTED = {"diluted", "dilution", "dilutive"}
_OF_REVENUE = _FILLER | _SALES | {"operating", "other"}
_OF_NET_INCOME = _FILLER | _PROFITS | {"for", "period", "year"}
_OF_EPS = _FILLER | _PROFITS | _DILUTED | {
    "per", "share", "shares", "eps", "basic", "fully", "assuming", "common", "ordinary", "stock",
    "average", "class", "a", "in", "dollars", "data", "amounts", "information", "as", "basis",
}  # fmt: skip
_OWNERS = re.compile(
    r"\b(?:attributable|applicable|available|allocable) to\b.*?"
    r"(?=\b(?:per|diluted|basic|assuming|excl\w*|before|from|as adjusted)\b|\((?:non.)?gaap|$)",
    re.I,
)
_OWNER_FIRST = re.compile(r"^(?!Adjusted|Non|Core)(?:[A-Z&][\w.'’]* )+(?=net [iel])")
"""As in "Acme net income", below the minority's share."""
_WITH_MINORITY = re.compile(r"\b(?:including|before)\b", re.I)
_OTHER_CLASSES = re.compile(r"(?<=class a)(?:(?:,| and|, and) (?:class )?[bc]\b)+", re.I)
_LEAVING_OUT = re.compile(
    r"\b(?:excl(?:uding|\.)?|ex\.?|adjusted for|before(?= (?:special|certain|charges|significant)))"
    r"\s.*?(?= per\b| ?\(non|[,–—-] ?diluted|$)",
    re.I,
)
_ADJUSTED = re.compile(
    r"\b(?:non.?gaap|adjusted|adj|core|comparable|underlying|ongoing|normalized|operating)\b", re.I
)
_CONTINUING = re.compile(r"\b(?:from )?continuing operations\b", re.I)
_ANOTHER_MEASURE = re.compile(r"discontinued|dividend|currency|impact|effect|pro.?forma", re.I)
_CENT = Decimal("0.01")
_OTHER_CLAIMS = Decimal("0.08")
"""Preferred dividends and the like take so much of net income before it is divided."""
_NET_INCOME = metrics.get("net_income")


class PerShareWords(NamedTuple):
    """What a label that names earnings per share says of them."""

    is_diluted: bool
    is_basic: bool
    is_continuing: bool
    basis: str | None
    """None unless it names an adjusted one."""


def per_share_words(*labels: str) -> PerShareWords | None:
    """None unless the labels, taken together and whole, name earnings per share."""
    text = " ".join(labels)
    if MINORITY.search(text) or _ANOTHER_MEASURE.search(text):
        return None
    left_out = next(filter(None, map(_LEAVING_OUT.search, labels)), None)
    adjusted = _ADJUSTED.search(text)
    for pattern in (_LEAVING_OUT, _OWNERS, _ADJUSTED, _CONTINUING, _OTHER_CLASSES):
        labels = tuple(pattern.sub(" ", label) for label in labels)
    words = set(words_of(" ".join(labels)))
    if not words <= _OF_EPS or not ("eps" in words or {"per", "share"} <= words):
        return None
    if "shares" in words or words.isdisjoint({"eps", "basic", *_PROFITS, *_DILUTED}):
        return None
    named = adjusted or left_out
    return PerShareWords(
        is_diluted=not words.isdisjoint(_DILUTED),
        is_basic="basic" in words,
        is_continuing=bool(_CONTINUING.search(text)),
        basis=(basis_in(named[0]) or named[0].lower()) if named else None,
    )


def earnings_per_share(cells: Sequence[Printed]) -> Iterator[tuple[Printed, PerShareWords]]:
    """Each cell that prints them, on any basis. Its metric is the diluted one."""
    for each in cells:
        printed = each.cell.printed
        if printed is None or printed.is_rate or not printed.step or printed.step > _CENT:
            continue
        if words := _per_share_row(each):
            basis = words.basis or each.figure.basis or GAAP
            key = "eps_diluted" if basis == GAAP else "eps_diluted_adjusted"
            # Whatever the table's scale is, it is not that of a figure per share.
            currency = each.figure.amount.currency
            amount = replace(printed, unit=Unit.PER_SHARE, currency=currency)
            amount = signed(amount, metrics.get(key), each.row, each.table)
            named = each.as_metric(key, basis)
            yield replace(named, figure=replace(named.figure, amount=amount)), words


def _per_share_row(each: Printed) -> PerShareWords | None:
    """The nearest labels above it count, as far as they speak of the same thing."""
    labels = [_plain(each.row.label)]
    found = per_share_words(*labels)
    for above in map(_plain, reversed(each.row.path)):
        labels.append(above)
        if longer := per_share_words(*labels):
            found = longer
        elif found:
            return None if _ANOTHER_MEASURE.search(above) else found
    return found


def revenue(statement: Sequence[Printed]) -> Printed | None:
    """Of one period of an income statement. The last total counts: a bank's is net of interest."""
    found = None
    for each in _one_to_a_row(statement):
        is_bare = each.row.label.lower() in ("", "total")
        label = _plain("".join(each.row.path[-1:]) if is_bare else each.row.label)
        words = set(words_of(label))
        if found and each.metric in ("gross_profit", "operating_income", "pretax_income"):
            break
        if any(re.search("cost|expense", above, re.I) for above in each.row.path):
            continue
        is_named = metrics.of_label(label) is metrics.get("revenue")
        if is_named or (words <= _OF_REVENUE and words & _SALES and label[:5].lower() != "other"):
            found = each
        elif each.row.is_total and words & _SALES and {"other", "income"} <= words:
            return None  # Some tag this total as revenue, and some its first line.
    return found.as_metric("revenue", GAAP) if found else None


def net_income(statement: Sequence[Printed]) -> Printed | None:
    """Of one period of an income statement: after minorities, and before preferred dividends."""
    rows = [each for each in _one_to_a_row(statement) if not _is_below_net_income(each)]
    minorities = [at for at, each in enumerate(rows) if _is_minority(each)]
    if not minorities:
        found = _first_profit(rows)
    else:
        later = (_first_profit(rows[at + 1 :], is_owners=True) for at in reversed(minorities))
        beside = (each for each in rows if _is_profit(each) and _OWNERS.search(each.row.label))
        found = next(filter(None, later), None) or next(beside, None)
    if found is None:
        return None
    amount = signed(found.cell.amount or found.figure.amount, _NET_INCOME, found.row, found.table)
    named = found.as_metric("net_income", GAAP)
    return replace(named, figure=replace(named.figure, amount=amount))


def share_count(cells: Sequence[Printed], income: Printed, per_share: Printed) -> Printed | None:
    """The average shares behind a figure per share, which must divide net income into it."""
    kind = "basic" if per_share.metric == "eps_basic" else "diluted"
    if not per_share.value:
        return None
    implied = income.value / per_share.value
    leeway = abs(implied) * (_OTHER_CLAIMS + _CENT / abs(per_share.value))
    counts = [
        each
        for each in cells
        if each.figure.amount.unit is Unit.SHARES and each.figure.basis == GAAP
        if _counts(kind, each) and abs(each.value - implied) <= leeway
    ]
    found = agreed(each for each in counts if each.statement) or agreed(counts)
    return found.as_metric(f"{kind}_shares", GAAP) if found else None


def _counts(kind: str, each: Printed) -> bool:
    own, above = set(words_of(each.row.label)), set(words_of(" ".join(each.row.path)))
    is_average = bool((own | above) & {"average", "used", "computing", "computation"})
    said = own if own & {"basic", *_DILUTED} else above
    return is_average and bool(said & (_DILUTED if kind == "diluted" else {"basic"}))


def _first_profit(rows: Sequence[Printed], is_owners: bool = False) -> Printed | None:
    for each in rows:
        if _is_profit(each, is_owners):
            return each
        if each.value and re.search(
            r"preferred.*dividend|dividend.*preferred", each.row.label, re.I
        ):
            return None
    return None


def _is_profit(each: Printed, is_owners: bool = False) -> bool:
    label = _plain(each.row.label)
    words = set(words_of(_OWNERS.sub(" ", _OWNER_FIRST.sub("", label) if is_owners else label)))
    return bool(words & _PROFITS) and words <= _OF_NET_INCOME and not MINORITY.search(label)


def _is_minority(each: Printed) -> bool:
    return bool(MINORITY.search(each.row.label)) and not _WITH_MINORITY.search(each.row.label)


def _is_below_net_income(each: Printed) -> bool:
    return bool(re.search(r"comprehensive|\bper\b|continuing operations", each.row.label, re.I))


def _one_to_a_row(statement: Sequence[Printed]) -> Iterator[Printed]:
    """Its sums of money. Beside the columns of the company's parts, that of the whole."""
    sums = (each for each in statement if each.figure.amount.unit is Unit.MONEY)
    for row in grouped(sums, lambda each: each.row.block_id):
        whole = (each for each in row if each.figure.scope == () and each.figure.basis == GAAP)
        unnamed = (each for each in row if not each.column_name)
        if cell := row[0] if len(row) == 1 else agreed(whole) or agreed(unnamed):
            yield cell


def _plain(label: str) -> str:
    """Without dates, marks, or a bracket that only refers to a note."""
    return tidy(
        re.sub(
            r"\((?:see )?notes? [^()]*\)|(?<=[a-z)]) ?\d(?:,\d)*$", " ", undated(label), flags=re.I
        )
    )
