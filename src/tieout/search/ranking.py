"""Makes one score of a passage's words and meaning, and weighs its age and kind."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import sqrt

from tieout.core import metrics
from tieout.core.amounts.words import MARKED
from tieout.core.forms import Theme, form_spec
from tieout.core.periods.mentions import years_in
from tieout.search.query import Query
from tieout.search.retrieval import Entry

Scores = Mapping[int, float]

# The combined score is in standard deviations of the cosine, which suits any model. A keyword
# query that a passage matches in full outweighs that; a few words of a long question do not.
_WORDS_WEIGHT = 3.0
_WORDS_WITHOUT_VECTOR = 5.0
# Every passage is nearest to something: one with none of the words must be this near, or else
# this far ahead of the rest.
_LEAST_COSINE = 0.3
_LEAST_LEAD = 3.0

_YEARLY_PENALTY = 0.3
_MOST_YEARS = 3
# Passages under one heading tend to say one thing, so a second place there is worth less.
_SAME_HEADING_PENALTY = 0.7
_NEIGHBOURS = 2
# More than any passage scores, so that a proxy's copy of a figure comes after every report's.
_SECONDHAND_PENALTY = 100
_PAY_OR_REVIEW = re.compile(
    r"\b(?:proxy|pay|compensat\w+|bonus\w*|incentives?|salar\w+|ceo|executives?|officers?"
    r"|sec|staff|letters?|comments?)\b",
    re.I,
)


_QUESTION = r"^(what|why|how|who|where|when|which|is|are|was|did|does|has)\b|.*\?"
_AMOUNT = re.compile(rf"{MARKED}|\d,\d{{3}}")
# For a query that matches the pattern, how much more or less a kind of passage is worth.
_LEANINGS: tuple[tuple[str, Callable[[Entry], object], float], ...] = (
    (
        r"\bhow (much|many|\w+ (is|are|was|were))\b|\bwhat (share|percent|portion|proportion)",
        lambda entry: _AMOUNT.search(entry.passage.text),
        0.4,
    ),
    (r"\b(why|drove|drivers?|caused?)\b", lambda entry: entry.theme is Theme.DISCUSSION, 0.3),
    # A filing does not say "next year". It names the year.
    (
        r"\b(next|coming|following) (fiscal )?year\b|\byear ahead\b",
        lambda entry: entry.year + 1 in years_in(entry.passage.text),
        0.8,
    ),
    # Risk factors touch on every subject, and say what may happen rather than what did.
    (
        rf"^(?!.*\b(risk|threat|could|would|might|expos|vulnerab))({_QUESTION})",
        lambda entry: entry.theme is Theme.RISKS,
        -0.3,
    ),
    # A table has many of a question's words and seldom its answer.
    (_QUESTION, lambda entry: entry.passage.columns, -0.3),
)


def combined(pool: Iterable[int], words: Scores, cosines: Scores, *, keep_all: bool) -> Scores:
    """The passages that match at all. One with no vector yet is judged by its words alone."""
    meaning = _standardised(cosines)

    def score(passage: int) -> float:
        share = words.get(passage, 0)
        return _WORDS_WEIGHT * share + meaning.get(passage, _WORDS_WITHOUT_VECTOR * share)

    return {
        passage: score(passage)
        for passage in pool
        if keep_all
        or passage in words
        or cosines.get(passage, 0) >= _LEAST_COSINE
        or meaning.get(passage, 0) >= _LEAST_LEAD
    }


def _standardised(scores: Scores) -> Scores:
    if not scores:
        return {}
    mean = sum(scores.values()) / len(scores)
    spread = sqrt(sum((score - mean) ** 2 for score in scores.values()) / len(scores)) or 1
    return {passage: (score - mean) / spread for passage, score in scores.items()}


def is_about_results(text: str) -> bool:
    """Whether it names a metric, and not executives' pay or the SEC's review as well."""
    return bool(metrics.mentions(text)) and not _PAY_OR_REVIEW.search(text)


def in_order(entries: Sequence[Entry], scores: Scores, query: Query) -> list[Entry]:
    """Best first, leaning to the years that the query names or else to each company's latest."""
    named = set(years_in(query.text)) & {e.year for e in entries}
    latest = {e.cik: e.filed for e in sorted(entries, key=lambda entry: entry.filed)}
    leanings = [(fits, by) for asked, fits, by in _LEANINGS if re.search(asked, query.text, re.I)]

    wants_results = is_about_results(query.text)

    def score(entry: Entry) -> float:
        age = (latest[entry.cik] - entry.filed).days / 365
        distance = min((abs(year - entry.year) for year in named), default=age)
        leaning = sum(by for fits, by in leanings if fits(entry))
        leaning -= _SECONDHAND_PENALTY * (wants_results and form_spec(entry.form).is_secondhand)
        return scores[entry.id] + leaning - _YEARLY_PENALTY * min(distance, _MOST_YEARS)

    weighed = {entry.id: score(entry) for entry in entries}
    return _best_first(entries, _varied(_best_first(entries, weighed), weighed))


def _best_first(entries: Iterable[Entry], scores: Scores) -> list[Entry]:
    return sorted(entries, key=lambda e: (scores[e.id], e.filed, -e.position), reverse=True)


def _varied(ranked: Iterable[Entry], scores: Scores) -> Scores:
    """The best passage under each heading keeps its score, as do those that are shown with it."""
    leads: dict[tuple[str, str | None, str], Entry] = {}
    varied = {}
    for entry in ranked:
        lead = leads.setdefault((entry.accession, entry.passage.item, entry.passage.heading), entry)
        is_apart = abs(entry.position - lead.position) > _NEIGHBOURS
        varied[entry.id] = scores[entry.id] - _SAME_HEADING_PENALTY * is_apart
    return varied
