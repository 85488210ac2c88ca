"""From a question's text to typed tokens. The longest phrase wins, and no word is lost."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache

from tieout.answers.grammar import lexicon
from tieout.answers.grammar.tokens import Lexeme, Quantity
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.core import metrics
from tieout.core.metrics.wordings import expanded
from tieout.core.periods.mentions import periods_in
from tieout.filings.models import Company
from tieout.filings.naming import name_key

_SMALL = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {word: number for number, word in enumerate((*_SMALL, "eleven", "twelve"))}
_N = rf"(?P<n>\d\d?|{'|'.join(_NUMBERS)})"
_WORD = re.compile(
    r"\d+(?:\.\d+)?(?!\w)|[^\W_]+(?:&[^\W_]{1,2}\b)?(?:['’]s\b)?"
    r"|(?<![^\W\d])[-–—]|[-–—](?!\w)|(?<=\d)[-–—]|[^\w\s\-–—'’\"“”.]"
    r"|(?<!\b[A-Za-z])(?<!\bvs)(?<!\bInc)(?<!\bCo)(?<!\bCorp)\.(?!\S)"
)
# Brackets and the comma have other signs in the lexicon, whose own syntax uses them.
_SIGNS = {"(": "⟨", "[": "⟨", ")": "⟩", "]": "⟩", ",": "‚", "–": "-", "—": "-"}
_STOPS = frozenset("?.!;")
_UNBROKEN = re.compile(r"(?:[^-+*/×÷=?:;()\[\].]|(?<=\w)[-.](?=\w))+")
_COUNTED = {
    K.ROUND: rf"(?:round(?:ed|ing)? (?:(?:your |the )?(?:answer|result) )?)?(?:to )?{_N} "
    r"decimals?(?: places?| points?)?",
    K.COUNT: rf"(?P<last>(?:last|past|latest|trailing|most recent) )?{_N}[- ](?:fiscal )?"
    r"(?P<unit>year|quarter|(?(last)month|year))s?(?! (?:ago|earlier|before))",
    K.EACH: r"(?:each|every|by|per) (?:fiscal )?(?P<unit>year|quarter)|(?P<adverb>quarter)ly",
}
_GROWTH = re.compile(r"growth\((\w+)\)")


def scanned(text: str, companies: Sequence[Company]) -> list[Lexeme]:
    """`companies` are those that it may name, the one asked about first."""
    words = [Lexeme(K.UNKNOWN, m[0], m.start(), m.end()) for m in _WORD.finditer(text)]
    counted = list(_counted(text))
    undated = text
    for token in counted:
        undated = undated[: token.start] + "\0" * len(token.text) + undated[token.end :]
    dated = [
        Lexeme(K.TIME, text[m.start : m.end], m.start, m.end, when=m.when)
        for m in periods_in(undated)
    ]
    # Of two phrases of one length, the earlier in this list wins.
    known = [*_phrases(text, words, _lexicon()), *_metrics(text), *_named(text, words, companies)]
    chosen: list[Lexeme] = []
    for token in [*counted, *sorted([*dated, *known], key=lambda t: t.start - t.end), *words]:
        if not any(token.start < other.end and other.start < token.end for other in chosen):
            chosen.append(_typed(token))
    return [part for token in sorted(chosen, key=lambda t: t.start) for part in _split(token)]


def quantity_of(metric: metrics.Metric) -> Quantity:
    return Quantity(
        text=metric.key,
        words=metrics.in_a_sentence(metric),
        unit=metric.measure.unit,
        is_balance=metric.is_instant,
        metric=metric.key,
    )


def as_metric(token: Lexeme, key: str) -> Lexeme:
    return replace(token, kind=K.MEASURE, quantity=quantity_of(metrics.get(key)))


def spelling(text: str) -> tuple[str, ...]:
    return tuple(_spelt(word) for word in _WORD.findall(text))


def _spelt(word: str) -> str:
    spelt = word.lower().replace("’", "'")
    return _SIGNS.get(word) or spelt.replace("where's", "wheres").removesuffix("'s")


def _typed(token: Lexeme) -> Lexeme:
    if token.kind is K.UNKNOWN and token.text in _STOPS:
        return replace(token, kind=K.STOP)
    if token.kind is K.UNKNOWN and re.fullmatch(r"[0-9.]+", token.text):
        return replace(token, kind=K.NUMBER, number=Decimal(token.text))
    return token


def _split(token: Lexeme) -> list[Lexeme]:
    """Revenue growth is revenue and a movement, which the question may want in dollars."""
    metric = metrics.find(token.quantity.metric) if token.quantity else None
    if metric and (grown := _GROWTH.fullmatch((metric.adjusts or metric).formula)):
        base = metrics.get(grown[1])
        quantity = quantity_of(metrics.adjusted(base) if metric.adjusts else base)
        return [replace(token, quantity=quantity), replace(token, kind=K.MOVE, sense="growth")]
    return [token]


def _counted(text: str) -> Iterator[Lexeme]:
    for kind, pattern in _COUNTED.items():
        for match in re.finditer(rf"\b(?:{pattern})\b", text, re.I):
            said = {name: (word or "").lower() for name, word in match.groupdict().items()}
            number = Decimal(_NUMBERS.get(said.get("n", ""), said.get("n") or 0))
            sense = said.get("unit") or said.get("adverb", "")
            yield Lexeme(kind, match[0], match.start(), match.end(), sense, number)


def _metrics(text: str) -> Iterator[Lexeme]:
    for run in _UNBROKEN.finditer(text):
        for mention in metrics.mentions(run[0]):
            start, end = run.start() + mention.start, run.start() + mention.end
            quantity = quantity_of(mention.metric)
            yield Lexeme(K.MEASURE, text[start:end], start, end, quantity=quantity)


def _named(text: str, words: Sequence[Lexeme], companies: Sequence[Company]) -> Iterator[Lexeme]:
    """A ticker or a name's first word may be an ordinary word, so its capitals must tell."""
    for company in companies:
        name = spelling(name_key(company.name))
        names = [name[:count] for count in range(1, len(name) + 1)]
        meaning = Lexeme(K.COMPANY, "", sense=company.symbol)
        is_asked = company is companies[0]
        table = dict.fromkeys([*(names if is_asked else names[-2:]), ("".join(name),)], meaning)
        for token in _phrases(text, words, table):
            if token.text[0].isupper() or (is_asked and spelling(token.text) == name):
                yield token
        for token in _phrases(text, words, dict.fromkeys(map(spelling, company.tickers), meaning)):
            if token.text[:2].isupper() or (is_asked and len(token.text) > 3):
                yield token


def _phrases(
    text: str, words: Sequence[Lexeme], table: dict[tuple[str, ...], Lexeme]
) -> Iterator[Lexeme]:
    spelt = tuple(_spelt(word.text) for word in words)
    for size in set(map(len, table)) - {0}:
        for at in range(len(words) - size + 1):
            if meaning := table.get(spelt[at : at + size]):
                start, end = words[at].start, words[at + size - 1].end
                yield replace(meaning, text=text[start:end], start=start, end=end)


@cache
def _lexicon() -> dict[tuple[str, ...], Lexeme]:
    meanings = {
        phrases: Lexeme(kind, "", sense=sense)
        for (kind, sense), phrases in lexicon.KEYWORDS.items()
    }
    for phrases, (expression, unit) in lexicon.IDIOMS.items():
        text = expression if expression.startswith("line") else f"({expression})"
        quantity = Quantity(text=text, words=phrases.split(", ")[0], unit=unit)
        meanings[phrases] = Lexeme(K.MEASURE, "", quantity=quantity)
    for key, phrases in lexicon.SHORTHAND.items():
        meanings[phrases] = Lexeme(K.MEASURE, "", quantity=quantity_of(metrics.get(key)))
    return {
        tuple(phrase.split()): meaning
        for phrases, meaning in meanings.items()
        for phrase in _spelt_out(phrases.split(", "))
    }


def _spelt_out(patterns: Iterable[str]) -> Iterator[str]:
    return (phrase for pattern in patterns for phrase in expanded(pattern))
