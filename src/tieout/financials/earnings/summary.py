"""A release in one sentence, for the feed and for a note."""

from collections.abc import Iterator

from tieout.core import metrics
from tieout.core.amounts import formatting
from tieout.core.amounts.models import Amount, Unit
from tieout.core.figures import Figure
from tieout.financials.display import HEADLINE
from tieout.financials.earnings.models import Release

Words = list[str | tuple[str, Figure]]
"""Plain words, and amounts in words, each with the figure that it states."""


def in_brief(release: Release) -> Words:
    """Empty if it has none of the headline figures."""
    period = release.period
    clauses = [list(_clause(release, key)) for key in HEADLINE if release.result(key, period)]
    if not clauses or period is None:
        return []
    kind = "Preliminary results" if release.is_preliminary else "Results"
    words: Words = [f"{kind} for {period.label}: "]
    for clause in clauses:
        words += [*clause, "." if clause is clauses[-1] else "; "]
    return words


def as_text(words: Words) -> str:
    return "".join(word if isinstance(word, str) else word[0] for word in words)


def _clause(release: Release, key: str) -> Iterator[str | tuple[str, Figure]]:
    figure = release.result(key, release.period)
    assert figure
    yield f"{metrics.in_a_sentence(metrics.get(key))} of "
    yield " to ".join(formatting.in_words(a) for a in (figure.amount, figure.high) if a), figure
    if key == "revenue" and (growth := release.growth(figure)) is not None:
        change = formatting.in_words(Amount(abs(growth), Unit.PERCENT))
        yield f", {'down' if growth < 0 else 'up'} {change} on the year"
