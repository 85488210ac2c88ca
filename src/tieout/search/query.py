"""Reads what a user types: words, quoted phrases and an analyst's shorthand."""

import re
import unicodedata
from dataclasses import dataclass

from tieout.filings.models import Company
from tieout.filings.naming import name_key
from tieout.search import glossary
from tieout.search.models import QueryError
from tieout.text.printable import spaced

LONGEST = 500

WORD = re.compile(r"\d+(?:\.\d+)+|[^\W_]+")
_PHRASE = re.compile(r'["“”„]([^"“”„]*)["“”]')

# They shape a question and say nothing of its subject. PostgreSQL's own stop words go as well.
_FILLER = frozenset(
    """actually anything big biggest could describe exactly explain get getting got happen happened
    happens kind large look many much please really say says show still tell would""".split()  # noqa: SIM905
)
_GLOSS_WEIGHT = 0.6
_NAME_WEIGHT = 0.15


@dataclass(frozen=True)
class QueryTerm:
    """Words that are added to a query, and that count where a passage has them together."""

    words: tuple[str, ...]
    weight: float
    stands_for: tuple[str, ...] = ()
    """The typed words, if these are the filings' way of putting them."""


@dataclass(frozen=True)
class Query:
    text: str
    words: tuple[str, ...]
    added: tuple[QueryTerm, ...]
    phrases: tuple[str, ...]
    """What a passage must contain, word for word."""
    meaning: str
    """The text to embed."""


def cleaned(typed: str, longest: int = LONGEST) -> str:
    printable = spaced(unicodedata.normalize("NFKC", typed))
    text = " ".join(printable.split())
    if len(text) > longest:
        raise QueryError(f"That is {len(text):,} characters long. Shorten it to {longest:,}.")
    if not WORD.search(text):
        raise QueryError("There is no word to look for. Try: supply chain risks")
    return text


def read(typed: str, company: Company | None = None) -> Query:
    """Within one company its own name says little, since its filings call it "we"."""
    text = cleaned(typed)
    phrases = tuple(filter(None, (" ".join(_words(quoted)) for quoted in _PHRASE.findall(text))))
    names: list[str] = []
    if company and not phrases and WORD.search(_name_of(company).sub("", text)):
        names, text = _name_of(company).findall(text), without_name(text, company)
    glosses = glossary.glosses(_PHRASE.sub(" ", text))
    words = [w for w in _words(text) if w not in _FILLER and not (names and w == "company")]
    added = [
        *(QueryTerm(_words(gloss), _GLOSS_WEIGHT, _words(said)) for gloss, said in glosses.items()),
        *(QueryTerm(_words(name), _NAME_WEIGHT) for name in names),
    ]
    return Query(
        text, tuple(words or _words(text)), tuple(added), phrases, " ".join([text, *glosses])
    )


def without_name(text: str, company: Company) -> str:
    return _name_of(company).sub("the company", text)


def _words(text: str) -> tuple[str, ...]:
    return tuple(WORD.findall(text.lower()))


def _name_of(company: Company) -> re.Pattern[str]:
    """Matches "home depot", "Cisco" and "HD", but not "home sales" or "Apple Watch"."""
    words = name_key(company.name).split()
    spoken = [r"\W*".join(map(re.escape, words[:count])) for count in range(len(words), 0, -1)]
    names = [f"(?i:{name})" for name in spoken]
    if len(words) > 1:
        # The first word alone may be an ordinary one.
        names[-1] = rf"(?=[A-Z]|\w+['’]s\b){names[-1]}"
    either = "|".join([*names, *map(re.escape, company.tickers)]) or "(?!)"
    return re.compile(rf"\b({either})\b(?! [A-Z][a-z])")
