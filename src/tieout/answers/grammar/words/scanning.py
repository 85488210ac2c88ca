"""From a question's text to typed tokens. The longest phrase wins, and no word is lost."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache
from itertools import product

from tieout.answers.grammar.tokens import Lexeme, Quantity
from tieout.answers.grammar.tokens import TokenKind as K
from tieout.answers.grammar.words import lexicon, measures
from tieout.answers.grammar.words.clippings import NUMBERS
from tieout.core import metrics
from tieout.core.metrics.wordings import expanded
from tieout.core.periods.mentions import periods_in
from tieout.core.periods.models import When
from tieout.filings.models import Company
from tieout.filings.naming import name_key
from tieout.text.words import word_set

_NUMBERS = {word: number for number, word in enumerate(NUMBERS)}
_N = rf"(?P<n>\d\d?|{'|'.join(_NUMBERS)})"
_WORD = re.compile(
    r"\d+(?:\.\d+)?(?:%|['’]s\b|(?!\w))|[^\W_]+(?:&[^\W_]{1,2}\b)?(?:['’]s\b)?"
    r"|—|(?<![^\W\d])[-–]|[-–](?!\w)|(?<=\d)[-–]|[^\w\s\-–'’‘\"“”.]"
    r"|(?<![^\w'’&][A-Za-z])(?<!\bvs)(?<!\bInc)(?<!\bCo)(?<!\bCorp)(?<!\bapprox)\.(?=[\s\"”)]|$)"
)
# Brackets and the comma have other signs in the lexicon, whose own syntax uses them.
_SIGNS = {"(": "⟨", "[": "⟨", ")": "⟩", "]": "⟩", ",": "‚", "–": "-"}
_STOPS = frozenset("?.!;")
_UNBROKEN = re.compile(r"(?:[^-+*/×÷=?:;—()\[\].]|(?<=\w)[-.](?=\w))+")
_COUNTED = {
    K.ROUND: rf"(?:to )?{_N}[- ]?(?:decimals?(?: places?| points?)?|d\.?p|places)",
    K.DAYS: r"(?P<n>36[056]|9[012])[- ]days?(?: (?:in (?:a|the) )?year| convention| count)?",
    K.TIME: rf"{_N} (?:fiscal )?years (?:ago|earlier|before|prior)",
    K.COUNT: rf"(?P<last>(?:last|past|latest|trailing|most recent) )?{_N}[- ](?:fiscal |full )?"
    r"(?P<unit>year|quarter|(?(last)month|year))s?(?! (?:ago|earlier|before|prior))",
    K.EACH: r"(?:each|every|by) (?:fiscal )?(?P<unit>year|quarter)|(?P<adverb>quarter)ly"
    r"|per (?P<per>quarter)",
    K.OPENING: r"(?:prior|previous|preceding)[- ](?:fiscal )?year(?:['’]s)?[- ]end"
    r"|end of the (?:prior|previous|preceding) (?:fiscal )?year",
}
_OF_ANY_COMPANY = word_set("technology technologies platforms systems group holdings brands")
_GROWTH = re.compile(r"growth\((\w+)\)")

_Phrases = dict[tuple[str, ...], Lexeme]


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
    ranked = sorted([*dated, *known], key=lambda token: (_is_slight(token), -len(token.text)))
    chosen: list[Lexeme] = []
    for token in [*counted, *ranked, *words]:
        if not any(token.start < other.end and other.start < token.end for other in chosen):
            chosen.append(_typed(token, text))
    return [part for token in sorted(chosen, key=lambda t: t.start) for part in _split(token)]


def spelling(text: str) -> tuple[str, ...]:
    return tuple(_spelt(word) for word in _WORD.findall(text))


def _spelt(word: str) -> str:
    spelt = word.lower().replace("’", "'")
    return _SIGNS.get(word) or spelt.replace("where's", "wheres").removesuffix("'s")


def _is_slight(token: Lexeme) -> bool:
    """ "Financial year" is longer than the "year end" that it overlaps, and says less."""
    return token.kind is K.FILLER and token.text.endswith("year")


def _typed(token: Lexeme, text: str) -> Lexeme:
    if token.kind is K.FILLER and token.text == "IT" and not text.isupper():
        return replace(token, kind=K.UNKNOWN)
    if token.kind is K.UNKNOWN and token.text in _STOPS:
        return replace(token, kind=K.STOP)
    if token.kind is K.UNKNOWN and re.fullmatch(r"[0-9.]+%?", token.text):
        return replace(token, kind=K.NUMBER, number=Decimal(token.text.rstrip("%")))
    return token


def _split(token: Lexeme) -> list[Lexeme]:
    """Revenue growth is revenue and a movement, which the question may want in dollars."""
    metric = metrics.find(token.metric)
    if metric and (grown := _GROWTH.fullmatch((metric.adjusts or metric).formula)):
        base = Quantity.of(f"{grown[1]}_adjusted" if metric.adjusts else grown[1])
        return [token.meaning(base), replace(token, kind=K.MOVE, sense="growth", quantity=None)]
    return [token]


def _counted(text: str) -> Iterator[Lexeme]:
    for kind, pattern in _COUNTED.items():
        for match in re.finditer(rf"\b(?:{pattern})\b", text, re.I):
            said = {name: (word or "").lower() for name, word in match.groupdict().items()}
            number = int(_NUMBERS.get(said.get("n", ""), said.get("n") or 0))
            sense = said.get("unit") or said.get("adverb") or said.get("per", "")
            when = When(quarters_back=4 * number) if kind is K.TIME else None
            yield Lexeme(kind, match[0], match.start(), match.end(), sense, Decimal(number), when)


def _metrics(text: str) -> Iterator[Lexeme]:
    for run in _UNBROKEN.finditer(text):
        for mention in metrics.mentions(run[0]):
            start, end = run.start() + mention.start, run.start() + mention.end
            quantity, sense = Quantity.of(mention.metric.key), "loose" * mention.is_loose
            yield Lexeme(K.MEASURE, text[start:end], start, end, sense, quantity=quantity)


def _named(text: str, words: Sequence[Lexeme], companies: Sequence[Company]) -> Iterator[Lexeme]:
    """A ticker or a name's first word may be an ordinary word, so its capitals must tell."""
    asked = companies[0]
    names: _Phrases = {}
    tickers: _Phrases = {}
    for company in reversed(companies):
        meaning = Lexeme(K.COMPANY, "", sense=company.symbol)
        names |= dict.fromkeys(_names(company, is_asked=company is asked), meaning)
        tickers |= dict.fromkeys(map(spelling, company.tickers), meaning)
    for token in _phrases(text, words, names):
        is_whole = token.sense == asked.symbol and name_key(asked.name) in (
            name_key(token.text),
            " ".join(spelling(token.text)),
        )
        rest = name_key(asked.name).split()[len(spelling(token.text)) :]
        is_whole |= token.sense == asked.symbol and _OF_ANY_COMPANY.issuperset(rest)
        if token.text[0].isupper() or is_whole:
            yield token
    for token in _phrases(text, words, tickers):
        if token.text[:2].isupper() or (token.sense == asked.symbol and len(token.text) > 3):
            yield token


def _names(company: Company, is_asked: bool) -> Iterator[tuple[str, ...]]:
    former = [each.name for each in company.former_names] if is_asked else []
    for name in (tuple(name_key(each).split()) for each in (company.name, *former)):
        beginnings = [name[:count] for count in range(1, len(name) + 1)]
        for words in [*(beginnings if is_asked else beginnings[-2:]), ("".join(name),)]:
            yield words
            yield (*words[:-1], words[-1].removesuffix("s"))  # as "Lowe's" is spelt
        if is_asked and len(name) > 1:
            yield ("".join(word[0] for word in name),)


def _phrases(text: str, words: Sequence[Lexeme], table: _Phrases) -> Iterator[Lexeme]:
    spelt = tuple(_spelt(word.text) for word in words)
    for size in set(map(len, table)) - {0}:
        for at in range(len(words) - size + 1):
            if meaning := table.get(spelt[at : at + size]):
                start, end = words[at].start, words[at + size - 1].end
                yield replace(meaning, text=text[start:end], start=start, end=end)


@cache
def _lexicon() -> _Phrases:
    meanings = {
        phrases: Lexeme(kind, "", sense=sense)
        for (kind, sense), phrases in lexicon.KEYWORDS.items()
    }
    for phrases, (formula, unit) in measures.FORMULAS.items():
        quantity = Quantity(text=f"({formula})", words=phrases.split(", ")[0], unit=unit)
        meanings[phrases] = Lexeme(K.MEASURE, "", quantity=quantity)
    for name, phrases in measures.LINES.items():
        meanings[phrases] = Lexeme(K.LINE, "", sense=name)
    for key, phrases in measures.SHORTHAND.items():
        meanings[phrases] = Lexeme(K.MEASURE, "", quantity=Quantity.of(key))
    return {
        words: meaning
        for phrases, meaning in meanings.items()
        for pattern in phrases.split(", ")
        for phrase in dict.fromkeys(expanded(pattern))
        for words in product(*map(_spellings, phrase.split()))
    }


def _spellings(word: str) -> list[str]:
    """Of `verb~`, every regular one. Some are no words, and do no harm."""
    if not word.endswith("~"):
        return [word]
    verb = word[:-1]
    roots = {verb, verb.removesuffix("e"), verb + verb[-1], re.sub("y$", "i", verb)}
    return [verb, f"{verb}s", *(root + end for root in roots for end in ("es", "ed", "ing"))]
