"""Turns wording into terms, so that "net sales" and "top line" name the same thing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from tieout.checking.assertions import vocabulary

Terms = frozenset[str]

_WORD = re.compile(r"[^\W_]+(?:&[^\W_]{1,2}\b)?")
_SPELLINGS = (
    (re.compile(r"\bU\.([SK])\.?(?:A\.)?"), r"U\1 "),
    (re.compile(r"(?i)\bpre-tax"), "pretax"),
    (re.compile(r"(?i)(?<=\d) a share\b|^ a share\b|/share\b"), " per share"),
    # The other sign that a label allows for: "Net income (loss)", "Other income/(expense)".
    (
        re.compile(
            r"(?i)\((?:loss|income|benefit|expense|deficit|earnings|provision)[a-z ]{0,6}\)"
        ),
        "",
    ),
    (
        re.compile(
            rf"(?i)\bthe (?:{'|'.join(vocabulary.KINDS_OF_COMPANY.split())})\b(?=['’]s| [a-z])"
        ),
        "",
    ),
    (re.compile(r"\(\w\)|['’]s\b|(?i:\(notes? [^()]*\))"), " "),
)
_CAMEL = re.compile(
    r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z]{2})(?=[A-Z][a-z])|(?<=\b[A-Z])(?=[A-Z][a-z])"
)
_DEDUCTED = re.compile(r"(?<=[a-z])(?:Excluding|NetOf)[A-Z].*")
_VERB = re.compile(
    r"\b(?!daily|weekly|monthly|family|supply)"
    rf"(?:[a-z]+(?:ed|ly)|{'|'.join(vocabulary.IRREGULAR_VERBS.split())})\b"
)
# A capital proves nothing on a sentence's first word, but who owns or does something is a name.
_OWNER = re.compile(
    r"[A-Z]\w+(?=['’]s? | (?:[a-z]+ed|ha[sd]|w(?:as|ere)|spent|paid|made|lost|grew|brought|took)\b)"
)
_DEFINED = re.compile(r"\([“\"]?([A-Z][A-Za-z&]{0,4}[A-Z])s?[”\"]?\)")
_NARROWING = re.compile(r" (?:from|of|in|for|at) (?:the |its |our )?")
_KEPT_WHOLE = frozenset(vocabulary.NEVER_STEMMED.split())
_ENDING = re.compile(
    r"(?<=\w{7})ements?$|(?<=\w{3})(?:(?<=([bdgmnpt]))\1)?(?:ings?|ed)$"
    r"|(?<=\w{3})(?:(?<!w)es?|(?<![su])s)$"
)


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    word = word.lower()
    return word if word in _KEPT_WHOLE else re.sub(r"(?<=\w{3})y$", "i", _ENDING.sub("", word))


def _named(words: str) -> Terms:
    """The terms in one of the vocabulary's lists, where a metric stands for itself."""
    return frozenset(w if w in vocabulary.METRICS else _stem(w) for w in words.split())


METRICS = frozenset(vocabulary.METRICS)
REVENUE = frozenset({"revenue"})
QUALIFIERS = _named(vocabulary.QUALIFIERS + vocabulary.NOT_AS_REPORTED)
_OPTIONAL = _named(vocabulary.OPTIONAL)
_OPTIONAL_IN_RESULTS = _OPTIONAL | _named(vocabulary.OPTIONAL_IN_RESULTS)
NOT_AS_REPORTED = _named(vocabulary.NOT_AS_REPORTED)
SIGNED = _named(vocabulary.SIGNED)
ONE_OFF = _named(vocabulary.ONE_OFF)
BROADER = {metric: _named(words) for metric, words in vocabulary.BROADER.items()}
_FUNCTION_WORDS = frozenset(vocabulary.FUNCTION_WORDS.split())
_FILLER = _named(vocabulary.FILLER)
_PHRASES = {
    tuple(_stem(w) for w in _WORD.findall(phrase) if w not in _FUNCTION_WORDS): _named(meaning)
    for meaning, phrases in (vocabulary.METRICS | vocabulary.SYNONYMS).items()
    for phrase in phrases.split(", ")
}
_LONGEST_PHRASE = max(map(len, _PHRASES))
_OPENINGS = {phrase[0] for phrase in _PHRASES}


@dataclass(frozen=True, slots=True)
class _Word:
    terms: Terms
    start: int
    end: int


def _words(text: str) -> Iterator[_Word]:
    """Known phrases, the longest first, and the other words that carry meaning."""
    found = [m for m in _WORD.finditer(text) if m[0].lower() not in _FUNCTION_WORDS]
    stems = [_stem(match[0]) for match in found]
    at = 0
    while at < len(found):
        size = _phrase_size(stems, at)
        if stems[at] == "total" and _phrase_size(stems, at + 1) >= size:
            size = 0  # "total cost of sales" is not total costs
        if size:
            meaning = _PHRASES[tuple(stems[at : at + size])]
            yield _Word(meaning, found[at].start(), found[at + size - 1].end())
        elif stems[at] not in _FILLER:
            yield _Word(frozenset({stems[at]}), *found[at].span())
        at += size or 1


def _phrase_size(stems: list[str], at: int) -> int:
    ahead = tuple(stems[at : at + _LONGEST_PHRASE])
    sizes = range(len(ahead), 0, -1) if ahead and ahead[0] in _OPENINGS else ()
    return next((size for size in sizes if ahead[:size] in _PHRASES), 0)


def _respelled(text: str) -> str:
    for pattern, spelling in _SPELLINGS:
        text = pattern.sub(spelling, text)
    return text


@lru_cache(maxsize=20_000)
def terms_of(text: str) -> Terms:
    return frozenset(term for word in _words(_respelled(text)) for term in word.terms)


def broader(terms: Terms) -> Terms:
    """The looser words for the metrics among them: "profit" for net income."""
    return frozenset().union(*(BROADER[metric] for metric in terms & BROADER.keys()))


def essential(name: Terms) -> Terms:
    """Without the words of a label that a writer may leave out."""
    is_a_result = name & SIGNED or name & {"income_tax", "tax_rate", "tax"}
    return name - (_OPTIONAL_IN_RESULTS if is_a_result else _OPTIONAL)


@lru_cache(maxsize=256)
def verbs_in(text: str) -> Terms:
    """A writer's verbs and adverbs are seldom the filing's, so they count for little."""
    return terms_of(" ; ".join(_VERB.findall(text))) - METRICS - QUALIFIERS


def abbreviations_in(text: str) -> Iterator[tuple[str, Terms]]:
    """Each that the text defines by its initials, as in "medical care ratio (MCR)"."""
    for match in _DEFINED.finditer(text):
        letters = match[1].lower().replace("&", "")
        words = _WORD.findall(text[max(0, match.start() - 100) : match.start()].lower())
        for kept in (words, [word for word in words if word not in _FUNCTION_WORDS]):
            full = kept[-len(letters) :]
            if "".join(word[0] for word in full) == letters:
                meaning = terms_of(" ".join(full))
                yield from ((short, meaning) for short in terms_of(match[1]) - METRICS if meaning)


@lru_cache(maxsize=256)
def names_in(text: str) -> Terms:
    """Capitalised words, other than the first."""
    text = _respelled(_DEFINED.sub("", text))
    words = (w for w in _words(text) if w.start > 2 and not text[w.start : w.end].islower())
    return frozenset(term for word in words for term in word.terms)


def owner_in(text: str) -> Terms:
    """Whom the text opens with: "Humana's revenue", "NetSuite generated"."""
    owner = _OWNER.match(text)
    return terms_of(owner[0]) - METRICS if owner else frozenset()


def firm_terms_of(text: str) -> Terms:
    """Names, and the words that narrow a metric: "Mac", "advertising revenue", "sales in Peru"."""
    firm, text = set(owner_in(text)), _respelled(text)
    words = list(_words(text))
    for before, word, after in zip([None, *words], words, [*words[1:], None], strict=False):
        written = text[word.start : word.end]
        is_name = not written.islower() and (word.start > 0 or not written.istitle())
        leads = after and after.terms & METRICS and text[word.end : after.start] in (" ", "-", "  ")
        follows = (
            before and before.terms & METRICS and _NARROWING.fullmatch(text, before.end, word.start)
        )
        if is_name or ((follows or leads) and not written.endswith(("ed", "ly"))):
            firm |= word.terms
    return frozenset(firm)


def phrase_spans(text: str) -> list[tuple[int, int]]:
    """Where a comma or an "and" is inside a name, as in "research and development"."""
    return [(word.start, word.end) for word in _words(text)]


@lru_cache(maxsize=20_000)
def spelled_out(qualified_name: str) -> str:
    """A concept or member of XBRL in words: `us-gaap:GrossProfit` is "Gross Profit"."""
    name = qualified_name.rpartition(":")[2].removesuffix("Member")
    if name.startswith("IncreaseDecreaseIn"):
        name = name.replace("IncreaseDecreaseIn", "MovementIn")
    return vocabulary.CONCEPTS.get(name) or _CAMEL.sub(" ", _DEDUCTED.sub("", name))
