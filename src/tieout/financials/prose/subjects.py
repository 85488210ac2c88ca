"""What a value is of: its measure, scope and basis, from the words before it."""

import re
from dataclasses import dataclass, replace

from tieout.core import metrics
from tieout.core.amounts.models import ONE, Unit
from tieout.core.figures import (
    GAAP,
    Figure,
    FigureSource,
    FigureStatus,
    LineItem,
    Nature,
    Scope,
)
from tieout.core.metrics import Measure, Metric
from tieout.core.periods.mentions import periods_in, without
from tieout.core.periods.models import Period
from tieout.financials.figures.terms import Terms, basis_in
from tieout.financials.prose import grammar
from tieout.financials.prose.values import StatedValue

CONSTANT_CURRENCY = "constant currency"
EXCLUDING = "excluding items"
"""The basis of a measure that leaves something out, and has no name for that."""

_TOKEN = re.compile(r"\0+|[\w&%]+(?:[-/.'’][\w&]+)*|[,;:•–—(]")
_ATTRIBUTED = re.compile(
    r"(?i) (?:attributable|available|applicable) to (?!non-?controlling).{2,60}?"
    r"(?= (?:of|to|per|is|are|was|were|will|in|for|between|guidance|outlook)\b| ?[(:–—-]|\W*$)"
)
_UNSPOKEN = re.compile(
    r"(?i)^o |\bnet (?=EPS)| from continuing operations| ?/ ?mid-?point"
    r"|\((?:[\"“][^()]*|(?-i:[A-Z&]{2,6})|\w|loss|income|earnings|in [^()]*|\$[^()]*|%)\)|\*"
    r"|\bfully(?=[- ]diluted)|(?:(?<=share)|(?<=EPS)) ?[-–—(,] ?diluted\)?"
    r"|(?<=[a-zA-Z]{3})\d(?:,\d)*\b"
)
ON_A_BASIS = re.compile(
    r"(?i),? ?\(?\b(?:on an? (?P<named>[\w./ -]{3,30}?) basis|(?:in|at) constant.currenc(?:y|ies)"
    r"|based on (?:f/?x|exchange) rates (?:at|as of) the (?:beginning|start) of the year"
    r"|as adjusted|as reported|(?<=\()(?:non.?)?gaap(?=\))|adjusted(?=\)))\)?,?"
)
_LOSS = re.compile(r"(?i)^(?!.*\b(?:income|earnings|profit|credit|ratio)\b).*\bloss\b")
_RESTATED = re.compile(r"currency|f/?x|pro.?forma")
"""Bases on which a figure is not the company's adjusted measure."""
_NEVER_ADJUSTED = re.compile(r"(?i)\b(?:revenues?|sales|capital|cap ?ex|cash|shares)\b")
_TELLING = ("reported", "reports", "announced", "announces")
_NEW_CLAUSE = re.compile(r"[,;]|\b(?:and|but|while|with)\b")
_OPENS_FOR = re.compile(r"\W*For ([^,:]+)[,:]")
_ASIDES = re.compile(r"(?i)full|whole|now|purposes?|model+ing|planning|reference|clarity|example")
_LARGEST_PER_SHARE = 1000
_LEAST_SUM = 10**6
_FOR_EACH = re.compile(r"(?i)\b(?:per|prices?|average|rates?|eps|asp|arp[a-z]{1,2}|\w+par)\b|\w/\w")
"""Of a measure that is counted in whole dollars."""
_LONGEST_LABEL = 7


@dataclass(frozen=True, slots=True, kw_only=True)
class NamedMeasure:
    words: str
    name: str = ""
    """With its basis and its part, as the text has it."""
    scope: Scope | None = None
    """None where its own words name none."""
    basis: str | None = None
    is_growth: bool = False
    is_falling: bool = False
    has_moved: bool = False
    """The value is how far it goes, and not where to."""
    share_of: str = ""
    proviso: str = ""
    """Words that redefine it, such as "including finance leases"."""


@dataclass(frozen=True, slots=True)
class Phrase:
    """The words before a value, as a measure's name and what stands on either side of it."""

    before: tuple[str, ...]
    name: str
    after: tuple[str, ...]

    @property
    def tokens(self) -> tuple[str, ...]:
        """All but its name."""
        return *self.before, *self.after

    @property
    def stands_alone(self) -> bool:
        """Whether its name is not the object of other words, as in "an effect on revenue"."""
        is_called_guidance = grammar.GUIDANCE.search(" ".join(self.after))
        for token in reversed(self.before):
            if grammar.KEEPING.fullmatch(token) or (
                is_called_guidance and grammar.REVISING.fullmatch(token)
            ):
                return True
            if token in ",;:•–—" or grammar.FORWARD.fullmatch(token):
                return True
            if grammar.OPENING.fullmatch(token) or token.lower() in _TELLING:
                return True
            if not _links(token):
                return False
        return True

    def is_anothers(self, terms: Terms) -> bool:
        """As revenue is in "the extra week adds revenue" and "Zeta will have revenue"."""
        before = " ".join(self.before)
        if grammar.ANOTHERS.search(before) or is_for_something(before, terms):
            return True
        words = f"{before} {self.name}"
        for said in grammar.ACTING.finditer(words):
            doer, rest = said["doer"], words[said.end() :]
            is_ours = doer and (grammar.OURSELVES.fullmatch(doer) or _is_only_us(doer, terms))
            starts_afresh = _NEW_CLAUSE.search(rest) or grammar.FORWARD.search(rest)
            if metrics.mentions(rest) and not (is_ours or starts_afresh):
                return True
        return False


def plain(text: str) -> str:
    """Without owners, footnote marks and other asides that leave a measure what it is."""
    return _UNSPOKEN.sub("", _ATTRIBUTED.sub("", text))


def phrase_of(text: str, terms: Terms) -> Phrase:
    """The last name in the text that only linking words follow."""
    text = plain(text)
    tokens = _tokens(without(periods_in(text), text))
    end = len(tokens)
    while end and (_links(tokens[end - 1]) or _is_of_a_part(tokens, end, terms)):
        end = _is_of_a_part(tokens, end, terms) or end - 1
    start = end
    while start and (_names(tokens[start - 1]) or _conjoins(tokens, start - 1, end)):
        start -= 1
    if 0 < start < end and tokens[start].lower() == "reported" and _speaks(tokens[start - 1]):
        start += 1
    return Phrase(tuple(tokens[:start]), " ".join(tokens[start:end]), tuple(tokens[end:]))


def names_something(words: str, terms: Terms) -> bool:
    """Whether there is a proper name in them, other than the company's."""
    proper = " ".join(w for w in words.split() if w[0].isupper() and _names(w) and w != "GAAP")
    return bool(terms.read(proper).words)


def is_for_something(text: str, terms: Terms) -> bool:
    """Whether it opens as "For new stores, we expect" does, and not with a period, a measure or
    a part that is known."""
    opening = _OPENS_FOR.match(text)
    if not opening or "\0" in opening[1]:
        return False
    said = opening[1]
    if periods_in(said) or metrics.mentions(said) or terms.parts.segments_in(said):
        return False
    words = [word for word in _tokens(said) if _names(word) and not _ASIDES.fullmatch(word)]
    return bool(terms.read(" ".join(words)).words)


def _is_only_us(word: str, terms: Terms) -> bool:
    """The company's name, or a period that was blanked out."""
    return word.startswith("\0") or not terms.read(word).words


def subject_of(name: str, terms: Terms) -> NamedMeasure:
    term = terms.read(name)
    scope = (term.part,) if term.part else () if term.is_whole else None
    return NamedMeasure(words=term.words, name=name, scope=scope, basis=term.basis)


def basis_said(match: re.Match[str]) -> str | None:
    """Of a match of `ON_A_BASIS`. One that is not known keeps its own name."""
    named = (match["named"] or "").lower()
    if named in ("reported", "as-reported", "as reported"):
        return GAAP
    if named in ("diluted", "fully diluted", "consolidated", "per share", "year-over-year"):
        return None
    said = match[0].strip(" ,()")
    return basis_in(f"{named} EPS" if named else said) or named or CONSTANT_CURRENCY


def basis_named(text: str) -> str | None:
    """In a heading or a note, where an "adjusted basis" is not an asset's, as in a table."""
    return basis_in(re.sub(r"(?i)(?<=adjusted) basis", "", text))


def supposed_basis(words: str, basis: str | None) -> str | None:
    """A basis that stands over several measures does not reach those that are never adjusted."""
    return None if _NEVER_ADJUSTED.search(words) else basis


def figure_of(
    subject: NamedMeasure, value: StatedValue, period: Period, source: FigureSource
) -> Figure | None:
    """None when the value cannot be one of that subject, as a bare "5%" cannot be of revenue."""
    if is_inexact(subject, value):
        return None
    unit = value.low.unit
    if unit is Unit.PER_SHARE and subject.words.lower() == "operating earnings":
        subject = replace(subject, words="EPS", basis=subject.basis or "operating")
    metric = _metric(subject, value)
    nature = Nature.SHARE if subject.share_of else Nature.LEVEL
    if unit is Unit.POINTS or (subject.is_growth and value.low.is_rate):
        nature = Nature.CHANGE
    if metric and metric.measure is Measure.RATIO and unit is Unit.PERCENT:
        is_a_change = metric.key.removesuffix("_adjusted").endswith(("growth", "comparable_sales"))
        if subject.has_moved and not is_a_change:
            return None  # A margin that is "up 1%" may be so by a point, or by a hundredth.
        nature = Nature.LEVEL
    elif (
        metric is None and unit is not Unit.PER_SHARE and (named := metrics.of_label(subject.words))
    ):
        if nature is Nature.LEVEL or not value.low.is_rate:
            return None
        metric = named
    if metric is None and not _is_a_label(subject.words):
        return None
    if value.low.is_money and not _has_its_size(metric, value):
        return None
    if metric and metric.measure is Measure.PER_SHARE and value.low.is_money:
        value = value.measured(Unit.PER_SHARE, value.low.currency, ONE)
    value = _signed(value, subject, metric)
    basis = subject.basis or GAAP
    words = subject.words
    metric = on_basis(metric, basis, subject.proviso)
    is_per_share = value.low.unit is Unit.PER_SHARE
    if metric is None and is_per_share and not re.search(r"(?i)\bshare\b|\beps\b", words):
        words += " per share"
    return Figure(
        amount=value.low,
        high=value.high,
        hedge=value.hedge,
        source=source,
        measure=LineItem(metric.key if metric else None, words),
        scope=() if is_per_share else subject.scope,
        period=period,
        basis=basis,
        nature=nature,
        share_of=LineItem("revenue", subject.share_of) if nature is Nature.SHARE else None,
        status=FigureStatus.GUIDANCE,
    )


def is_inexact(subject: NamedMeasure, value: StatedValue) -> bool:
    """Whether its digits are not the amount: they name a band, or a sum of unknown scale."""
    if value.is_band:
        return True
    is_bare = value.low.unit is Unit.MONEY and value.low.scale == 1
    if not is_bare or max(abs(end.value) for end in value.bounds.ends) >= _LEAST_SUM:
        return False
    metric = _metric(subject, value)
    is_for_each = metric.measure is Measure.PER_SHARE if metric else _FOR_EACH.search(subject.words)
    return not is_for_each


def on_basis(metric: Metric | None, basis: str, left_out: str) -> Metric | None:
    """With no name for its basis, it is the adjusted measure only if it omits special items."""
    if metric is None or basis == GAAP:
        return metric
    is_known = basis_in(f"{basis} EPS") and not _RESTATED.search(basis)
    is_adjusted = grammar.SPECIAL_ITEMS.search(left_out) if basis == EXCLUDING else is_known
    return metrics.adjusted(metric) if is_adjusted else None


def _metric(subject: NamedMeasure, value: StatedValue) -> Metric | None:
    unit = value.low.unit
    words, measures = subject.words, metrics.MEASURES_IN[unit or Unit.MULTIPLE]
    if unit is Unit.MONEY:
        measures = (Measure.FLOW, Measure.PER_SHARE)  # "EPS of $2" does not say "per share".
    if unit is Unit.PER_SHARE:
        return metrics.of_label(words, "", measures) or metrics.of_label(f"{words} per share")
    return metrics.of_label(words, "", measures)


def _has_its_size(metric: Metric | None, value: StatedValue) -> bool:
    if metric is None:
        return True
    size = max(abs(end.value) for end in value.bounds.ends)
    return (size < _LARGEST_PER_SHARE) == (metric.measure is Measure.PER_SHARE)


def _signed(value: StatedValue, subject: NamedMeasure, metric: Metric | None) -> StatedValue:
    if metric and metric.key == "capex" and value.low.value < 0:
        return value.negated()  # Taken away on the way to free cash flow.
    is_loss = _LOSS.match(subject.words) and not subject.is_growth
    is_fall = subject.is_falling and value.low.is_rate
    return value.negated() if (is_loss or is_fall) and not value.is_signed else value


def _is_a_label(words: str) -> bool:
    is_loose = any(m.is_loose and m.end - m.start == len(words) for m in metrics.mentions(words))
    is_brief = 0 < len(words.split()) <= _LONGEST_LABEL
    return is_brief and not is_loose and not grammar.EFFECT.search(words)


def _tokens(text: str) -> list[str]:
    """Words and marks, with each metric's name as one, since it may hold "from" or "of"."""
    unmoving = re.sub(r"(?i)\bgr[oe]w(?:th)?\b", lambda word: "#" * len(word[0]), text)
    tokens: list[str] = []
    done = 0
    for mention in metrics.mentions(unmoving):
        name = text[mention.start : mention.end]
        if not re.search(r"[#\0:;]", unmoving[mention.start : mention.end]):
            tokens += (*_TOKEN.findall(text, done, mention.start), name)
            done = mention.end
    return tokens + _TOKEN.findall(text, done)


def _links(token: str) -> bool:
    is_owner = token.lower().endswith(("'s", "’s"))
    return (
        is_owner
        or not (token[0].isalnum() or token == "&")
        or bool(grammar.LINKING.fullmatch(token))
    )


def _speaks(token: str) -> bool:
    """After it "reported" is a verb, and not the basis that it is in "we expect reported EPS"."""
    return token.lower() in ("today", "we", "company", "also") or token[0].isupper()


def _names(token: str) -> bool:
    return not _links(token) and not grammar.OPENING.fullmatch(token)


def _conjoins(tokens: list[str], at: int, end: int) -> bool:
    """The "and" of "subscription and support revenue"."""
    return tokens[at].lower() == "and" and 0 < at < end - 1 and _names(tokens[at - 1])


def _is_of_a_part(tokens: list[str], end: int, terms: Terms) -> int:
    """Where "for Cloud" starts, if the tokens end with such words; otherwise 0."""
    for start in range(max(1, end - 6), end - 1):
        is_part = tokens[start].lower() in ("for", "in", "at", "from")
        name = re.sub(r"(?i)^(?:the|our|its) ", "", " ".join(tokens[start + 1 : end]))
        if is_part and terms.parts.named(name):
            return start
    return 0


def scoped(subject: NamedMeasure, phrase: Phrase, terms: Terms) -> NamedMeasure:
    """With the part that is named after it, as in "revenue for Cloud"."""
    for at in range(len(phrase.after)):
        for end in range(len(phrase.after), at, -1):
            if part := terms.parts.named(" ".join(phrase.after[at:end])):
                return replace(subject, scope=(part,))
    return subject
