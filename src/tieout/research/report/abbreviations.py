"""Explains a filing's shorthand where a page first uses it: "the DMA [Digital Markets Act]"."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from tieout.filings.models import Filing
from tieout.parsing.models import Block
from tieout.research.facts.editing import inserted
from tieout.research.models import Citation, Claim
from tieout.research.report.models import Chapter, ChapterKey

_ACRONYM = r"[A-Z][a-z&]?[A-Z][A-Z&]{0,5}"
_DEFINITION = re.compile(
    rf" \((?:the )?[“\"]?({_ACRONYM}|[A-Z][a-z]{{3,}})s?[”\"]?\)|, or (?:the )?({_ACRONYM})s?\b"
)
_USE = re.compile(
    rf"(?<![\w(“\"&-])(?<!, or )(?P<acronym>{_ACRONYM})(?:s|[’']s)?(?![\w&-]| \([a-z])"
    r"|(?<=\b[Tt]he )(?P<noun>[A-Z][a-z]{3,})\b(?! (?:of |for )?[A-Z])"
)
_COMMON_WORDS = """
    AI CEO CFO CPU EPS EU FDA GAAP GPU IP IPO IRS IT NYSE PC R&D SEC SG&A UK US USD
    Board Company Corporation
"""
_SHORT_NAME = r" \([“\"]([A-Z][a-z]\w+)[”\"]\)"
_SUBSIDIARY = re.compile(
    rf"(?:our|its|Company[’']s) (?:[\w-]+ ){{0,2}}subsidiary,? [A-Z][\w,.& ]{{2,50}}{_SHORT_NAME}"
    rf"|{_SHORT_NAME}, (?:our|its|an?) (?:[\w-]+ ){{0,2}}subsidiary(?! of (?!the Company|ours))"
)
_A_SUBSIDIARY = "a subsidiary"
_LONGEST_MEANING = 120
_WORD_START = re.compile(r"\b(?<![’'.])(?!(?:of|and|the|for|in|on|to)\b)\w")
_SPARE_WORDS = 2
"""How many more words than letters an acronym may stand for."""


@dataclass(frozen=True)
class Abbreviation:
    term: str
    meaning: str
    citation: Citation


class Glossary:
    """What a company's filings define. A filing is read when a term is first looked for in it."""

    def __init__(
        self, filings: Sequence[Filing], blocks_of: Callable[[int], Sequence[Block]]
    ) -> None:
        """`filings` are asked in turn for a term that a filing uses and does not define."""
        self._filings = [(f.accession, f.parse_id) for f in filings if f.parse_id]
        self._blocks_of = blocks_of
        self._read: dict[int, tuple[list[Abbreviation], str]] = {}

    def look_up(self, term: str, cited: Citation) -> Abbreviation | None:
        defined, text = self._reading(cited.accession, cited.parse_id)
        own = [definition for definition in defined if definition.term == term]
        # It may call two bodies "the Commission", so the last before the passage counts.
        if earlier := [d for d in own if d.citation.block_id <= cited.block_id]:
            return earlier[-1]
        if own:
            return own[0] if _is_acronym(term) else None
        others = (d for filing in self._filings for d in self._reading(*filing)[0])
        # Another year's "the Agreement" may be another one, unless this filing names it too.
        fitting = (d for d in others if d.term == term and (_is_acronym(term) or d.meaning in text))
        return next(fitting, None)

    def subsidiaries(self, cited: Citation) -> list[Abbreviation]:
        """A reader cannot tell that a suit against one is a suit against the company."""
        defined, _ = self._reading(cited.accession, cited.parse_id)
        return [each for each in defined if each.meaning == _A_SUBSIDIARY]

    def is_a_label(self, term: str, cited: Citation) -> bool:
        """Whether the filing gives the word a meaning of its own, as in (the “Closing”)."""
        _, text = self._reading(cited.accession, cited.parse_id)
        return re.search(rf"(?:the|an?) [“\"]{term}[,.]?[”\"]\)", text) is not None

    def _reading(self, accession: str, parse_id: int) -> tuple[list[Abbreviation], str]:
        if parse_id not in self._read:
            blocks = self._blocks_of(parse_id)
            defined = [d for block in blocks for d in _definitions(accession, parse_id, block)]
            self._read[parse_id] = defined, "\n".join(block.text for block in blocks)
        return self._read[parse_id]


def _definitions(accession: str, parse_id: int, block: Block) -> Iterator[Abbreviation]:
    """Only those whose letters, or last word, bear the meaning out."""
    for match in _DEFINITION.finditer(block.text):
        term = match[1] or match[2]
        before = block.text[max(match.start() - _LONGEST_MEANING, 0) : match.start()]
        if meaning := (_spelled_out if _is_acronym(term) else _named_in_full)(term, before):
            citation = Citation(accession, parse_id, block.id, meaning + match[0])
            yield Abbreviation(term, meaning.rstrip('”"'), citation)
    for match in _SUBSIDIARY.finditer(block.text) if "subsidiary" in block.text else ():
        citation = Citation(accession, parse_id, block.id, match[0])
        yield Abbreviation(match[1] or match[2], _A_SUBSIDIARY, citation)


def _is_acronym(term: str) -> bool:
    return re.fullmatch(_ACRONYM, term) is not None


def _spelled_out(acronym: str, before: str) -> str | None:
    letters = re.sub(r"\W", "", acronym).lower()
    starts = [word.start() for word in _WORD_START.finditer(before)]
    endings = [before[start:] for start in reversed(starts[-len(letters) - _SPARE_WORDS :])]
    # By initials if it can be; "Secured Overnight Financing Rate" has an R in "Overnight" too.
    for gap in (r".*\b", ".*"):
        for ending in endings:
            if re.match(gap.join(letters), ending, re.I) and not re.search("[();:–—]", ending):
                return None if acronym in ending else ending
    # A segment's may start with the company's own letter: "Commercial Airplanes (BCA)".
    named = re.search(r"(?:[A-Z][a-z]+,? (?:& |and )?){2,5}$", f"{before} ")
    initials = "".join(re.findall("[A-Z]", named[0])).lower() if named else ""
    return named[0].strip() if named and initials.startswith(letters[1:]) and letters[2:] else None


def _named_in_full(noun: str, before: str) -> str | None:
    name = re.search(rf"(?<=\b[Tt]he )(?:[A-Z][\w.&-]* (?:and )?)+{noun}$", before)
    return name and name[0]


def explained(chapters: Iterable[Chapter], glossary: Glossary) -> Iterator[Chapter]:
    known = set(_COMMON_WORDS.split())

    def explain(claim: Claim) -> Claim:
        said, added = claim.text, 0
        known.update(match[1] or match[2] for match in _DEFINITION.finditer(said))
        for use in _USE.finditer(said):
            term = use["acronym"] or use["noun"]
            if term not in known and (found := glossary.look_up(term, claim.citations[0])):
                known.add(term)
                if found.meaning.lower() not in said.lower():
                    place, words = _gloss(use, found)
                    claim = inserted(claim, place + added, Claim(words, (found.citation,)))
                    added += len(words)
        for each in () if claim.is_from_xbrl else glossary.subsidiaries(claim.citations[0]):
            named = re.search(rf"(?<![“\"])\b{each.term}\b(?![’']|,? [A-Z])", claim.text)
            if named and each.term not in known:
                known.add(each.term)
                if "subsidiary" not in said:
                    gloss = Claim(f" [{each.meaning}]", (each.citation,))
                    claim = inserted(claim, named.end(), gloss)
        return claim

    def is_intelligible(claim: Claim) -> bool:
        """A label that was never explained cannot be guessed at."""
        nouns = (use for use in _USE.finditer(claim.text) if use["noun"])
        return not any(
            use[0] not in known
            and use[0].lower().removesuffix("s") not in claim.text[: use.start()].lower()
            and glossary.is_a_label(use[0], claim.citations[0])
            for use in nouns
        )

    for chapter in chapters:
        parts = []
        for part in chapter.parts:
            # A flag is raised even in words that are hard to follow.
            is_a_flag = chapter.key is ChapterKey.FLAGS
            claims = tuple(c for c in map(explain, part.claims) if is_a_flag or is_intelligible(c))
            if claims or part.table or not part.claims:
                parts.append(replace(part, claims=claims))
        yield replace(chapter, parts=tuple(parts))


def _gloss(use: re.Match[str], found: Abbreviation) -> tuple[int, str]:
    if use["noun"]:
        return use.start(), f"[{found.meaning.removesuffix(f' {found.term}')}] "
    return use.end(), f" [{found.meaning}]"
