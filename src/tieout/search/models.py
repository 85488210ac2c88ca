"""What is searched, how a search is narrowed, and what it finds."""

import re
from dataclasses import dataclass

from tieout.core.forms import FORMS, names_of
from tieout.errors import PermanentError
from tieout.filings.models import Company, Filing

# How people type each filter, in the parts that the store joins with hyphens, and an example.
_SPELLINGS = {
    "accession": (r"(\d{10})-?(\d\d)-?(\d{6})|(local-[\w-]+)", "0000320193-25-000079"),
    "item": (r"(?:item ?)?(?:(II?)[- ])?(\d\d?(?:[A-K]\d?|\.\d\d)?)\.?", "1A"),
}


class QueryError(PermanentError):
    """What was typed cannot be searched for."""


@dataclass(frozen=True, slots=True)
class SearchPassage:
    """The unit that is ranked: a paragraph, part of a long one, or a few short ones or rows."""

    item: str | None
    heading: str
    block_ids: tuple[int, ...]
    text: str
    """One line for each of the blocks."""
    columns: str = ""
    """For the rows of a table, what introduces it and heads its columns."""

    @property
    def content(self) -> str:
        """All that a search can match, and what its vector is made from."""
        return "\n".join(part for part in (self.heading, self.columns, self.text) if part)


@dataclass(frozen=True)
class Filters:
    cik: int | None = None
    accession: str | None = None
    form: str | None = None
    """`10-K` also takes in its variants and amendments; `10-K/A` only those."""
    item: str | None = None
    """`1A` also matches a 10-Q's `II-1A`."""
    year: int | None = None
    """The fiscal year or, where a filing states none, the year of its period."""

    def __post_init__(self) -> None:
        for name in _SPELLINGS:
            object.__setattr__(self, name, _spelled(name, getattr(self, name)))
        object.__setattr__(self, "form", _form(self.form))


def _form(typed: str | None) -> str | None:
    """However it is spaced: `10k`, `Form 20-F/A`, `def14a`."""
    if not (typed := (typed or "").strip()):
        return None
    names = {_squeezed(name): name for name in names_of(lambda form: form.is_searchable)}
    if name := names.get(_squeezed(typed).removeprefix("FORM")):
        return name
    known = ", ".join(form.name for form in FORMS if form.is_searchable)
    raise QueryError(f"{typed[:40]!r} is no form. Write it like one of {known}.")


def _squeezed(form: str) -> str:
    return re.sub(r"[\s-]", "", form).upper()


def _spelled(name: str, typed: str | None) -> str | None:
    if not (typed := (typed or "").strip()):
        return None
    pattern, example = _SPELLINGS[name]
    if not (match := re.fullmatch(pattern, typed, re.I | re.A)):
        raise QueryError(f"{typed[:40]!r} is no {name}. Write it like {example}.")
    spelled = "-".join(filter(None, match.groups()))
    return spelled if name == "accession" else spelled.upper()


@dataclass(frozen=True)
class Match:
    """How near one passage comes to the query."""

    passage: SearchPassage
    coverage: float
    """The share of the query's words that it has, with rare ones counting for more."""
    lacking: tuple[str, ...]
    cosine: float | None
    """None without vectors."""


@dataclass(frozen=True)
class Hit:
    company: Company
    filing: Filing
    parse_id: int
    item: str | None
    heading: str
    excerpt: str
    """The text that matched."""
    block_id: int
    """The block in which the excerpt starts."""
    text: str
    """The excerpt with what stands around it, in at most 2,000 characters."""
    block_ids: tuple[int, ...]
    """The block of each line of `text`."""
    matches: tuple[Match, ...]
    """The passages of the excerpt that matched, best first."""
    marks: tuple[tuple[int, int], ...] = ()
    """Where the query's words stand in the excerpt."""
    also_in: tuple[Filing, ...] = ()
    """Other filings that repeat the passage, newest first."""


@dataclass(frozen=True)
class Results:
    hits: tuple[Hit, ...]
    notice: str = ""
    """How the search fell short of a full one, if it did, worded for the reader."""
    absent: tuple[str, ...] = ()
    """The query's words that nothing within the filters has, in any form."""
