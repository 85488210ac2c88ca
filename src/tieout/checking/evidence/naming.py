"""The names that one filing uses: its company's, its parts', and its abbreviations."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from tieout.checking.assertions.vocabulary import FUNCTION_WORDS
from tieout.checking.assertions.words import Word, WordUse, words_of
from tieout.checking.evidence.printed import Terms, named_by, terms, true_of
from tieout.core.figures import Figure, ScopeKind, ScopePart
from tieout.parsing.models import Cover, ParsedFiling

NAMED_KINDS = (ScopeKind.SEGMENT, ScopeKind.PRODUCT, ScopeKind.GEOGRAPHY, ScopeKind.SHARE_CLASS)

CONSOLIDATED = terms("consolidated companywide firmwide")

_LISTED = re.compile(r"((?:[A-Z0-9][\w&’'.-]*,? ){1,5})\((?i:nyse|nasdaq)[\w ]*: ?([A-Z.]{1,5})\)")
_OPENING_BLOCKS = 40
_KINDS_OF_PART = terms("market region")
_DEFINED = re.compile(r"\((?:the )?[“\"]?([A-Z][a-z]?[A-Z&0-9]{1,6})s?[”\"]?\)")
_SPELT = re.compile(r"[A-Za-z][\w’']*|\d+")
_LEGAL_FORMS = frozenset(
    {"inc", "corp", "corporation", "co", "company", "ltd", "plc", "the", "and"}
)


def cover_of(filing: ParsedFiling) -> Cover:
    """A release has no cover, but opens with "Acme, Inc. (NYSE: ACMW)"."""
    opening = () if filing.cover.company else filing.blocks[:_OPENING_BLOCKS]
    listed = next(filter(None, (_LISTED.search(block.text) for block in opening)), None)
    return (
        replace(filing.cover, company=listed[1], tickers=(listed[2],)) if listed else filing.cover
    )


def is_company(written: str, cover: Cover) -> bool:
    """By a word of its name, a ticker, or the starts of its words run together: "Amex"."""
    word = re.sub(r"['’]s?$|\W", "", written)
    if not written[0].isupper() and written.islower():
        return False
    return word in cover.tickers or bool(_company_pattern(cover.company or "").fullmatch(word))


@lru_cache(maxsize=256)
def _company_pattern(name: str) -> re.Pattern[str]:
    words = re.findall(r"[a-z0-9]+", re.sub(r"['’]|/.*", "", name.lower()))
    words = [word for word in words if word not in _LEGAL_FORMS]
    starts = [f"(?:{'|'.join(word[:n] for n in range(1, len(word) + 1))})" for word in words[:3]]
    joined = ["".join(starts[:count]) for count in range(2, len(starts) + 1)]
    singular = [word.removesuffix("s") + "s?" for word in words]
    return re.compile("|".join([*singular, *joined]) or "(?!)", re.IGNORECASE)


class FilingNames:
    def __init__(self, filing: ParsedFiling, figures: Sequence[Figure]) -> None:
        self._cover = cover_of(filing)
        parts = {part for figure in figures for part in figure.scope or ()}
        named = [part for part in parts if part.kind in NAMED_KINDS]
        self._blocks, self._part_names = filing.blocks, [part.name for part in named]
        self._spelt = {key: name for name in sorted(self._part_names) for key in _initials(name)}
        self._spelt |= dict(_definitions(filing))
        self.abbreviations = frozenset({*self._spelt, *self._cover.tickers})
        self._labels: dict[str, tuple[Word, ...]] = {}
        self.parts = frozenset(filter(None, map(self.of_part, named)))
        self.segments = frozenset(
            filter(None, (self.of_part(p) for p in named if p.kind is ScopeKind.SEGMENT))
        )

    def of_part(self, part: ScopePart) -> Terms:
        name = named_by(self.label(part.name)) - {"@revenue"}
        return name - _KINDS_OF_PART or name

    def segment_of(self, headings: Sequence[str]) -> Terms | None:
        """The one that the innermost heading to speak of any names."""
        for heading in reversed(headings):
            said = true_of(self.label(heading))
            named = [name for name in self.segments if name <= said]
            named = [name for name in named if not any(name < other for other in named)]
            if named or said & CONSOLIDATED:
                return named[0] if len(named) == 1 else None
        return None

    def label(self, text: str) -> tuple[Word, ...]:
        if text not in self._labels:
            self._labels[text] = self.in_full(words_of(text))
        return self._labels[text]

    def in_full(self, words: tuple[Word, ...]) -> tuple[Word, ...]:
        """With abbreviations spelt out, and the company's own name made light."""
        return tuple(each for word in words for each in self._in_full(word))

    def _is_nickname(self, word: Word) -> bool:
        """As "Coke's" is: an owner that starts as the company's name does, and is in the filing."""
        name, is_owner = re.subn(r"['’]s$", "", word.text)
        company = (self._cover.company or "").upper().removeprefix("THE ")
        if not is_owner or not company.startswith(name[:2].upper()):
            return False
        is_part = any(name in part for part in self._part_names)
        return not is_part and any(name in block.text for block in self._blocks)

    def _in_full(self, word: Word) -> Iterator[Word]:
        if word.use in (WordUse.METRIC, WordUse.LIGHT) or word.text.islower():
            yield word
        elif is_company(word.text, self._cover) or self._is_nickname(word):
            yield word._replace(use=WordUse.LIGHT)
        elif word.text[1:].islower():
            yield word
        elif spelt := self._spelt.get(re.sub(r"['’]?s$|&", "", word.text).upper()):
            for each in words_of(spelt):
                is_light = each.use is WordUse.LIGHT or is_company(each.text, self._cover)
                use = WordUse.METRIC if each.use is WordUse.METRIC else WordUse.NAME
                yield each._replace(use=WordUse.LIGHT if is_light else use)
        else:
            yield word


def _initials(name: str) -> Iterator[str]:
    """With and without those of its small words: "FA" is too short, but "FoA" is not."""
    every = _SPELT.findall(name)
    for words in (every, [word for word in every if word.lower() not in FUNCTION_WORDS]):
        if len(words) > 2 or re.search(r" (?:and|&) ", name):
            yield "".join(word[0] for word in words).upper()


def _definitions(filing: ParsedFiling) -> Iterator[tuple[str, str]]:
    """As in "medical care ratio (MCR)". A company may put its own initial first."""
    own = (filing.cover.company or " ").removeprefix("The ").removeprefix("THE ")[0].upper()
    for block in reversed(filing.blocks):
        for match in _DEFINED.finditer(block.text):
            short = match[1].replace("&", "").upper()
            before = block.text[max(0, match.start() - 90) : match.start()]
            spelt = _spelling(short, before) or _spelling(short.removeprefix(own), before)
            if spelt and short != "US":
                yield short, spelt


def _spelling(short: str, before: str) -> str | None:
    """The fewest last words whose starts give the letters in order."""
    words = list(_SPELT.finditer(before))[-len(short) - 3 :]
    for at in reversed(range(len(words))):
        starts = "".join(
            word[0][:2] if word[0].isupper() else word[0][0] for word in words[at:]
        ).upper()
        letters = iter(starts)
        if len(short) > 1 and starts[0] == short[0] and all(each in letters for each in short):
            return before[words[at].start() :].strip()
    return None
