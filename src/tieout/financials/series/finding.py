"""The series that some words name."""

from collections.abc import Iterable
from functools import lru_cache

from tieout.core import metrics
from tieout.core.figures import GAAP
from tieout.financials.figures.names import words_of
from tieout.financials.series.models import Series, SeriesList
from tieout.text.words import stem

_LITTLE_WORDS = frozenset({"the", "of", "and", "&", "for", "in", "by", "s", "total", "segment"})
# What companies call the people that they count.
_PEOPLE = ("user", "people", "member", "membership", "subscriber", "consumer", "customer")
_ALIKE = {stem(word): frozenset(map(stem, _PEOPLE)) for word in _PEOPLE}
_IN_ITS_NAME, _ABOVE_IT, _IN_OTHER_WORDS = 1.0, 0.6, 0.7


def matching(series: Iterable[Series], words: str) -> SeriesList:
    """Those that account for every word, best match first."""
    asked = _stems(words)
    named = metrics.of_label(words)
    metric_words = {
        metric.key: _stems(words[mention.start : mention.end])
        for mention in metrics.mentions(words)
        for metric in mention.metrics
    }
    scored = []
    for each in series:
        by_metric = metric_words.get(each.measure.metric or "", frozenset())
        if asked and (fit := _fit(each, asked, by_metric)):
            is_named = named is not None and each.measure.metric == named.key and not each.scope
            scored.append(((is_named, fit, abs(each.values[-1].value)), each))
    return SeriesList(each for _, each in sorted(scored, key=lambda pair: pair[0], reverse=True))


def _fit(series: Series, asked: frozenset[str], by_metric: frozenset[str]) -> float:
    """How well it holds the words, less a little for each thing that it says and they do not."""
    measure = series.measure
    scope = _stems(" ".join(part.name for part in series.scope))
    basis = _stems("" if series.basis == GAAP else f"{series.basis} adjusted")
    labels = {figure.measure.label for figure in series.figures if figure.measure}
    own = by_metric.union(scope, basis, *map(_stems, {series.label, *labels}))
    above = _stems(" ".join(measure.parents))

    def held(word: str) -> float:
        return _IN_ITS_NAME if word in own else _ABOVE_IT * (word in above)

    found = [
        held(word) or _IN_OTHER_WORDS * max(map(held, _ALIKE.get(word, (word,)))) for word in asked
    ]
    if not all(found):
        return 0
    is_a_count_of_people = any(word in _ALIKE for word in asked) and not series.currency
    unsaid = len(scope - asked) + (bool(basis) and basis.isdisjoint(asked))
    unsaid += 0 if by_metric else len(_stems(series.label) - asked - scope)
    fit = sum(found) / len(found) * (1 + 0.2 * bool(by_metric) + is_a_count_of_people)
    # A row of one old table is less likely to be meant than a line that runs for years.
    return fit * (1 + min(len(series.values), 10) / 20) / (1 + 0.1 * unsaid)


@lru_cache(maxsize=20_000)
def _stems(text: str) -> frozenset[str]:
    return frozenset(stem(word) for word in words_of(text) if word not in _LITTLE_WORDS)
