"""From words to metrics, by whole phrase, so that total debt is never long-term debt."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from tieout.core.metrics.catalogue import METRICS, adjusted
from tieout.core.metrics.models import Measure, Metric

_WORD = re.compile(r"(?:(?:non|pre)[- ‑–]?)?[^\W_]+(?:&[^\W_]{1,2}\b)?(?:['’]s\b)?|&", re.I)
_INNERMOST_CHOICE = re.compile(r"\[([^][()]*)\]|\(([^][()]*)\)")
_SPELLINGS = {"&": "and", "stockholder": "shareholder", "shareowner": "shareholder"}
_NOT_PLURALS = frozenset({"sales", "earnings", "comps", "cogs", "eps", "dps"})
_ADJUSTED = frozenset({"adjusted", "adj", "nongaap"})
# A bracket in a label gives the other sign, a unit or a note: "Net income (loss)", "(Note 4)".
_ASIDE = re.compile(
    r"\((?:\d+|[a-z]|notes? [^()]*|in (?:millions|thousands|billions|dollars|shares)[^()]*"
    r"|[$%]|gaap|unaudited|(?:loss|income|earnings|benefit|expense|deficit|provision|profit"
    r"|used|provided)(?:es|s)?(?: (?:in|for|by|from))?)\)|(?<=[a-z)]) ?\d(?:,\d)*$",
    re.I,
)
_LABEL_OPENINGS = frozenset({"total", "consolidated", "gaap", "reported"})
_LABEL_ENDINGS = frozenset({"net", "gaap"})

_Phrase = tuple[str, ...]


class _Meaning(NamedTuple):
    metric: Metric
    is_loose: bool


@dataclass(frozen=True)
class MetricMention:
    """Words that name a metric. Those around them may narrow it, as in "other revenue"."""

    metrics: tuple[Metric, ...]
    """The likeliest first. "Gross margin" is a ratio or, with an amount, gross profit."""
    start: int
    end: int
    is_loose: bool
    """The words, such as "profit" or "debt", only usually mean this."""

    @property
    def metric(self) -> Metric:
        return self.metrics[0]


def phrases(metric: Metric, loose: bool = False) -> list[str]:
    """Its label and then every other name for it, or with `loose` the loose names."""
    patterns = (metric.loosely if loose else metric.wordings).split(", ")
    names = [name for pattern in patterns if pattern for name in expanded(pattern)]
    return list(dict.fromkeys(names if loose else [metric.label.lower(), *names]))


def of_label(label: str, heading: str = "", measures: Collection[Measure] = ()) -> Metric | None:
    """The metric that the whole of a row's label names; None if any word is left over.

    `heading` is the label above it, as "Earnings per share" is above "Diluted". `measures` are
    those that the row's figures could be, which tells gross profit from gross margin.
    """
    (words, says_adjusted), (above, is_under_adjusted) = _label_words(label), _label_words(heading)
    is_adjusted = says_adjusted or is_under_adjusted
    for phrase in (*_trimmed(above + words), *_trimmed(words)) if words else ():
        for metric, is_loose in _meanings().get(phrase, ()):
            if not is_loose and (not measures or metric.measure in measures):
                return adjusted(metric) if is_adjusted else metric
    return None


def mentions(text: str) -> list[MetricMention]:
    """Each metric that the text names, in order. The longest phrase wins, and none overlap."""
    matches = list(_WORD.finditer(text))
    words = tuple(_folded(match[0]) for match in matches)
    spans = [
        range(first, first + size)
        for first, word in enumerate(words)
        for size in _sizes().get(word, ())
        if first + size <= len(words) and words[first : first + size] in _meanings()
    ]
    found, taken = [], set[int]()
    for span in sorted(spans, key=len, reverse=True):
        if not taken.isdisjoint(span):
            continue
        taken.update(span)
        meanings = _meanings()[words[span.start : span.stop]]
        metrics, first = tuple(meaning.metric for meaning in meanings), span.start
        if first and words[first - 1] in _ADJUSTED:
            metrics, first = tuple(map(adjusted, metrics)), first - 1
        start, end = matches[first].start(), matches[span[-1]].end()
        found.append(MetricMention(metrics, start, end, is_loose=meanings[0].is_loose))
    return sorted(found, key=lambda mention: mention.start)


@lru_cache(maxsize=8192)
def _label_words(label: str) -> tuple[_Phrase, bool]:
    """Without its asides and "adjusted", and whether it had that."""
    words = _phrase(_ASIDE.sub(" ", label))
    return tuple(word for word in words if word not in _ADJUSTED), not _ADJUSTED.isdisjoint(words)


def _trimmed(phrase: _Phrase) -> Iterator[_Phrase]:
    """As it is, then with less and less of what a label adds: "Total inventories, net"."""
    while phrase:
        yield phrase
        if phrase[-1] in _LABEL_ENDINGS:
            yield phrase[:-1]
        if phrase[0] not in _LABEL_OPENINGS:
            return
        phrase = phrase[1:]


@cache
def _meanings() -> dict[_Phrase, tuple[_Meaning, ...]]:
    """A label outranks a wording, and that a loose one. Among equals, the later metric wins."""
    meanings: dict[_Phrase, dict[Metric, _Meaning]] = {}
    ranked = [
        *((metric, [metric.label], False) for metric in METRICS),
        *((metric, phrases(metric), False) for metric in reversed(METRICS)),
        *((metric, phrases(metric, loose=True), True) for metric in reversed(METRICS)),
    ]
    for metric, names, is_loose in ranked:
        for name in names:
            meanings.setdefault(_phrase(name), {}).setdefault(metric, _Meaning(metric, is_loose))
    return {phrase: tuple(found.values()) for phrase, found in meanings.items()}


@cache
def _sizes() -> dict[str, set[int]]:
    """The lengths of the phrases that open with each word."""
    sizes: dict[str, set[int]] = {}
    for phrase in _meanings():
        sizes.setdefault(phrase[0], set()).add(len(phrase))
    return sizes


def expanded(pattern: str) -> Iterator[str]:
    choice = _INNERMOST_CHOICE.search(pattern)
    if choice is None:
        yield " ".join(pattern.split())
        return
    options = choice[2].split("|") if choice[1] is None else ["", *choice[1].split("|")]
    for option in options:
        yield from expanded(pattern[: choice.start()] + option + pattern[choice.end() :])


def _phrase(text: str) -> _Phrase:
    return tuple(map(_folded, _WORD.findall(text)))


@lru_cache(maxsize=20_000)
def _folded(word: str) -> str:
    """Only case and number go. A stemmer would make "sale" of "sales", and "earn" of "earnings"."""
    word = re.sub(r"['’]s$|[- ‑–]", "", word.lower())
    if word not in _NOT_PLURALS:
        word = re.sub(r"(?:(?<=ss)|(?<=x))es$|(?<=[^s&])s$", "", re.sub(r"ies$", "y", word))
    return _SPELLINGS.get(word, word)
