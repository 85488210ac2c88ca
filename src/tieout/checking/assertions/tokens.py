"""Cuts a sentence into amounts, periods, metrics and words, each with a term to compare it by."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache, lru_cache

from tieout.checking.assertions import vocabulary
from tieout.checking.assertions.shorthand import spelt_in_full
from tieout.core import metrics
from tieout.core.amounts.models import Amount, Unit, WrittenAmount
from tieout.core.amounts.prose import amounts_in
from tieout.core.amounts.ranges import ranges_in
from tieout.core.figures import GAAP
from tieout.core.periods.mentions import Mention, periods_in
from tieout.core.periods.models import When, month_end
from tieout.text.words import stem

ADJUSTED, CONSTANT_CURRENCY = "adjusted", "constant currency"
PER_SHARE = "@per_share"

_BASES = {
    CONSTANT_CURRENCY: r"constant[- ](?:currenc(?:y|ies)|dollars?|fx)|(?:fx|currency)[- ]"
    r"(?:adjusted|neutral)|(?:ex|excluding)[- ](?:the (?:impacts?|effects?) of )?(?:fx|"
    r"(?:foreign )?(?:currency|exchange))(?: translation| effects?| impacts?)?|(?-i:cc)",
    ADJUSTED: r"non[- ‑]?(?:gaap|ifrs)(?: (?:financial )?measures?)?"
    r"|adjusted(?! (?:for|cost|scripts))|adj\b\.?"
    r"|(?:core|underlying|comparable|normalized)(?= basis| (?:diluted |net |gross )?(?:operating"
    r"|earnings|eps|income|margin|profit|loss|ebit|constant|(?:annual )?(?:effective )?tax)|, non)"
    r"|(?:excluding|ex|before)[- ](?:(?:a|certain|special|significant|one[- ](?:time|off)) )*"
    r"(?:items?|charges|one[- ]offs)(?=[,.;)]|$| (?:of|was|were)\b)",
    "organic": r"organic(?:ally)?",
    "pro forma": r"pro[- ]?forma",
    GAAP: r"(?:u\.?s\.? )?gaap|unadjusted|as[- ]reported|reported(?= basis)",
}
_BASIS = re.compile(rf"(?i)\b(?:{'|'.join(f'({each})' for each in _BASES.values())})(?!\w)")
_PIECE = re.compile(
    r"(?:[A-Z]\.){2,}|(?i:(?:non|pre)[-‑]?)?[^\W_]+(?:&[^\W_]+)?(?:['’](?:s|t)\b|(?<=s)['’])?"
    r"|[,;:()—&%]| [-–] "
)
_CLOSING = re.compile(r"\b(?:(?:end|close) of|ended|closed|exited|exiting|finished) (?:the )?$")
_EXPIRING = re.compile(r"\b(?:due|until|expir\w+|matur(?:e|es|ing))(?: in| on)? $")
_ISSUE = re.compile(r"(?i) (?:(?:senior|unsecured|convertible) )*(?:notes|bonds|term loan)\b")
_FORECAST_NOUNS = vocabulary.FORECASTS | {"view", "range", "estimate"}
_HIDDEN = "\1"
# A catalogue's "revenue growth" is here revenue, and a word of movement.
_GROWTH = re.compile(r"(?i)\bgr[oe]w(?:th)?\b")
_SEGMENT = re.compile(r"(?i)\bsegment\b")
_PER = re.compile(r"(?i)\b(?:per|a)[- ]$")
_AS_TERMS = {
    "gross_margin": ("@gross_profit",),
    "operating_margin": ("@operating_income",),
    "pretax_margin": ("@pretax_income",),
    "net_margin": ("@net_income",),
    "ebitda_margin": ("@ebitda",),
    "free_cash_flow_margin": ("@free_cash_flow",),
    "eps_diluted": ("@net_income", PER_SHARE),
    "eps_basic": ("@net_income", PER_SHARE, "basic"),
    "dividends_per_share": ("dividend", PER_SHARE),
    "dividends": ("dividend",),
}
"""A margin is its profit as a percentage, and EPS is net income per share."""


class SentenceTokenKind(Enum):
    AMOUNT = auto()
    PERIOD = auto()
    BASIS = auto()
    METRIC = auto()
    WORD = auto()
    MARK = auto()


@dataclass(slots=True)
class SentenceToken:
    piece: SentenceTokenKind
    start: int
    end: int
    text: str
    word: str = ""
    """In lower case, for a word or a mark."""
    terms: tuple[str, ...] = ()
    """What it is compared by. A metric's begin with "@"."""
    metric: str | None = None
    amount: WrittenAmount | None = None
    ends: tuple[Amount, Amount] | None = None
    """Of a range."""
    when: When | None = None
    basis: str | None = None


def tokens_of(sentence: str, names: Container[str] = ()) -> list[SentenceToken]:
    """`names` are numbers and initials that name something, as 737 does an aircraft."""
    spelt, places = spelt_in_full(sentence, names)
    tokens = _tokens(spelt, list(_amounts(spelt, names)))
    for at, token in enumerate(tokens):
        token.start, token.end = places[token.start], places[token.end]
        if meant := _meant_before(token, tokens[at + 1 : at + 4]):
            token.word, token.terms = meant, (term_of(meant),)
    return tokens


def _meant_before(token: SentenceToken, following: list[SentenceToken]) -> str | None:
    """The word that it stands for before the next ones: "raised $5 million", "due in May"."""
    after = [each.word for each in following]
    if token.word == "due" and "to" not in after:
        return "maturity"
    if token.word in vocabulary.BEFORE_A_FORECAST and after and after[0] in _FORECAST_NOUNS:
        return "previous"
    passed = vocabulary.HEDGES | {"a", "net"}
    amount = next((each.amount for each in following if each.word not in passed), None)
    if amount is None:
        return None
    return (vocabulary.BEFORE_A_RATE if amount.is_rate else vocabulary.BEFORE_A_SUM).get(token.word)


def tokens_of_label(label: str) -> list[SentenceToken]:
    """In a label or a heading, a number is a name."""
    return _tokens(label, [])


def _tokens(text: str, amounts: list[SentenceToken]) -> list[SentenceToken]:
    found = [_period(mention, text) for mention in periods_in(text)]
    found += amounts
    rest = _hiding(found, text)
    for read in (_bases, _metrics, _phrases):
        if more := list(read(rest)):
            found += more
            rest = _hiding(more, rest)
    for match in _PIECE.finditer(rest):
        word = _spelling(match[0])
        if word[0].isalnum():
            term = "us" if match[0] == "US" else term_of(word)
            word = "u.s." if match[0] == "US" else word
            found.append(
                SentenceToken(SentenceTokenKind.WORD, *match.span(), match[0], word, (term,))
            )
        else:
            found.append(SentenceToken(SentenceTokenKind.MARK, *match.span(), match[0], word))
    return sorted(found, key=lambda token: token.start)


@lru_cache(maxsize=50_000)
def term_of(word: str) -> str:
    """For one word in lower case."""
    term = _stem(word)
    return _synonyms().get(term, term)


def terms_of_metric(key: str) -> tuple[str, ...]:
    key = key.removesuffix("_adjusted").removesuffix("_own")
    return _AS_TERMS.get(key, (f"@{key}",))


@lru_cache(maxsize=20_000)
def spelt_out(text: str) -> frozenset[str]:
    """The terms of its words one by one, with no phrase taken as a whole."""
    words = (_spelling(piece) for piece in _PIECE.findall(text))
    return frozenset(
        term_of(word)
        for word in words
        if word[0].isalnum() and word not in vocabulary.FUNCTION_WORDS
    )


@lru_cache(maxsize=50_000)
def _spelling(piece: str) -> str:
    word = piece.lower().replace("’", "'").strip()
    if word in ("-", "–"):
        return "—"
    return "and" if word == "&" else re.sub(r"'s?$|[-‑]", "", word)


def _stem(word: str) -> str:
    if word[0].isdigit():
        return word.removesuffix("s")
    return word if word in vocabulary.NEVER_STEMMED or not word.isalpha() else stem(word)


@cache
def _synonyms() -> dict[str, str]:
    return {
        _stem(word): _stem(term)
        for term, wordings in vocabulary.SYNONYMS.items()
        for word in wordings.split(", ")
        if not re.search("[- ]", word)
    }


@cache
def _phrase_table() -> tuple[re.Pattern[str], dict[str, str]]:
    terms = {
        phrase.replace("-", " "): _stem(term)
        for term, wordings in vocabulary.SYNONYMS.items()
        for phrase in wordings.split(", ")
        if re.search("[- ]", phrase)
    }
    longest_first = sorted(terms, key=len, reverse=True)
    choices = "|".join(re.escape(phrase).replace(r"\ ", "[- ]") for phrase in longest_first)
    return re.compile(rf"(?i)\b({choices})s?(?!\w)"), terms


def _period(mention: Mention, text: str) -> SentenceToken:
    """With the words before it that make it a point in time, or one part of its year."""
    when, written = mention.when, text[mention.start : mention.end]
    before = text[max(0, mention.start - 24) : mention.start].lower()
    is_of_an_issue = written.isdigit() and _ISSUE.match(text, mention.end)
    if when.year and (is_of_an_issue or _EXPIRING.search(before)):  # "Notes due 2031" is a name.
        year = str(when.year)
        return SentenceToken(
            SentenceTokenKind.WORD, mention.start, mention.end, year, year, (year,)
        )
    is_year = when == When(when.year)
    if when == When(when.year, months=3) and written.lower().startswith("first"):
        when = replace(when, quarter=1)
    elif when == When(when.year, months=3) and before.endswith(("last ", "final ")):
        when = replace(when, quarter=4 if when.year else None)
    elif is_year and before.endswith("so far in "):
        when = replace(when, is_running=True)
    elif is_year and before.endswith(("mid-", "middle of ")):
        when = replace(when, month=6, day=30)
    elif _CLOSING.search(before) and when.month and when.year and not when.day and not when.months:
        when = replace(when, day=month_end(when.year, when.month).day)
    elif _CLOSING.search(before) and when.quarters_back is None and (when.quarter or is_year):
        when = replace(when, quarter=when.quarter or 4, months=None) if when != When() else when
    return SentenceToken(SentenceTokenKind.PERIOD, mention.start, mention.end, written, when=when)


def _amounts(text: str, names: Container[str]) -> Iterator[SentenceToken]:
    amounts = [each for each in amounts_in(text) if not _is_a_name(each, text, names)]
    ranges = {each.start: each for each in ranges_in(text, amounts)}
    done = 0
    for amount in amounts:
        if amount.start >= done:
            pair = ranges.get(amount.start)
            done = pair.end if pair else amount.end
            ends = (pair.low, pair.high) if pair else None
            written = text[amount.start : done]
            yield SentenceToken(
                SentenceTokenKind.AMOUNT, amount.start, done, written, amount=amount, ends=ends
            )


def _is_a_name(amount: WrittenAmount, text: str, names: Container[str]) -> bool:
    if amount.unit is not Unit.NUMBER or not amount.text.isdigit() or len(amount.text) < 3:
        return False
    is_alone = not text[amount.end : amount.end + 2].strip().isalpha()
    return amount.text in names or (is_alone and text[: amount.start].endswith("the "))


def _bases(text: str) -> Iterator[SentenceToken]:
    for match in _BASIS.finditer(text):
        basis = list(_BASES)[(match.lastindex or 1) - 1]
        yield SentenceToken(SentenceTokenKind.BASIS, *match.span(), match[0], basis=basis)


def _metrics(text: str) -> Iterator[SentenceToken]:
    apart = _GROWTH.sub(lambda word: "q" * len(word[0]), text).replace(_HIDDEN, "q")
    for mention in metrics.mentions(_SEGMENT.sub(" " * len("segment"), apart)):
        is_per_share = mention.metric.key.endswith("_shares") and _PER.search(text[: mention.start])
        if not mention.is_loose and not is_per_share:
            key, written = mention.metric.key, text[mention.start : mention.end]
            terms = terms_of_metric(key)
            yield SentenceToken(
                SentenceTokenKind.METRIC,
                mention.start,
                mention.end,
                written,
                terms=terms,
                metric=key,
            )


def _phrases(text: str) -> Iterator[SentenceToken]:
    pattern, terms = _phrase_table()
    for match in pattern.finditer(text):
        phrase = match[1].lower().replace("-", " ")
        if not text.endswith("Class ", 0, match.start()):  # "Class A shares"
            yield SentenceToken(
                SentenceTokenKind.WORD, *match.span(), match[0], phrase, (terms[phrase],)
            )


def _hiding(tokens: list[SentenceToken], text: str) -> str:
    for token in tokens:
        text = text[: token.start] + _HIDDEN * (token.end - token.start) + text[token.end :]
    return text
