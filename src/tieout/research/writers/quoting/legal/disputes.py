"""Cuts a legal note into disputes. One may run over many paragraphs, or share one with others."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import groupby

from tieout.parsing.models import BlockKind
from tieout.research.report.headings import in_ordinary_case
from tieout.research.writers.protocol import Passage
from tieout.research.writers.quoting.excerpts import sentence_spans
from tieout.research.writers.quoting.legal import wording
from tieout.research.writers.quoting.legal.sentences import LegalSentence
from tieout.research.writers.quoting.standalone import is_whole, leans_back
from tieout.research.writers.quoting.sums import BareSums

DEFINED = re.compile(
    r"\((?:[^()]{0,160} )??(?:the )?[“\"]([A-Z\d][\w &.-]{1,40}?),?[”\"]\)|\(([A-Z]{2,8})\)"
)
"""A label that a sentence gives to a party or a case."""

PLAIN = re.compile(r"Court|Period|Company|Defendants|D\. |Act\b|^Actions$|Stock")
"""In a label that needs no definition, and belongs to no one dispute."""
_ACRONYM = re.compile(r"\b[A-Z]{3,6}\b")

# A heading of these words alone stands over many matters, and names none.
_OF_ANY_MATTER = """
    other general certain additional pending ongoing significant related and of the legal
    litigation proceedings proceeding matters matter actions claims lawsuits disputes contingencies
    contingent liabilities commitments guarantees regulatory government governmental investigations
    audits reviews environmental health safety tax supplemental information note item background
    overview summary
"""
_NO_DISPUTES = re.compile(
    r"(?i)commitments?\W*$|guarantee|warrant(?:y|ies)|indemni|\bleases?\b|purchase|royalt"
    r"|accounting for|process for|letters? of credit|legislat"
)
_OF_LAW = re.compile(
    r"(?i)litigation|proceeding|matter|dispute|action|investigation|claims|suit|complaint|\bcases"
)
_PROSE = (BlockKind.PARAGRAPH, BlockKind.LIST_ITEM)
_LONGEST_NAME = 120
_RUN_IN = re.compile(
    r"((?:[A-Z][\w.’'&/-]* ){0,4}?[A-Z][\w’'&/-]*)(?:[.:]| ?[–—-])? (?=(?:On|In) [A-Z]\w+ \d|\1)"
)
_A_TITLE = re.compile(r"((?:[A-Z][\w.-]* ){0,3}[A-Z][a-z]{4,})\. (?=[A-Z])")
_A_NEW_PLEADING = re.compile(r"amended|supplemental|counterclaim|\bmotions?\b")
_BY_THE_COMPANY = re.compile(r"\b(?:[Ww]e|Company) (?:\w+ )?(?:filed|initiated|brought)")
_RELATED = re.compile(r"(?<!-)\brelated (?:complaints|actions|lawsuits) were filed")
_NO_PARTY = re.compile(r"Company|Court|Act\b|Action|Case|MDL|Litigation|Defendant")


@dataclass(eq=False)
class Dispute:
    name: str
    """From its headings. Empty if they name no matter."""
    sentences: list[LegalSentence] = field(default_factory=list)
    opening: LegalSentence | None = None
    names: set[str] = field(default_factory=set)
    """The labels that it has defined, and the acronyms that it opens with."""

    def add(self, sentence: LegalSentence) -> None:
        self.sentences.append(sentence)
        names = [match[1] or match[2] for match in DEFINED.finditer(sentence.text)]
        if self.opening is None and sentence.introduces:
            self.opening = sentence
            names += _ACRONYM.findall(sentence.text)
        self.names.update(name for name in names if not PLAIN.search(name))

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    @property
    def last_day(self) -> date | None:
        return max(filter(None, (sentence.day for sentence in self.sentences)), default=None)

    def names_in(self, text: str) -> set[str]:
        return {name for name in self.names if name in text}


def disputes(passages: Sequence[Passage], sums: BareSums) -> Iterator[list[Dispute]]:
    """Those under each heading in turn."""
    prose = (passage for passage in passages if passage.block and passage.block.kind in _PROSE)
    for path, under in groupby(prose, lambda passage: passage.block.path if passage.block else ()):
        if path and _NO_DISPUTES.search(path[-1]) and "contingen" not in path[-1].lower():
            continue
        found: list[Dispute] = []
        name = _name(path)
        for passage in under:
            run_in, sentences = _read(passage, sums)
            if run_in or not found:
                found.append(Dispute(_name((*path, run_in)) or name))
            # A caption names one case, and so not whatever follows that case.
            _share_out(sentences, found, "" if " v. " in name else name)
        yield [dispute for dispute in found if dispute.sentences]


def _read(passage: Passage, sums: BareSums) -> tuple[str, list[LegalSentence]]:
    """Its sentences, and any name that is run in before them."""
    block, whole = passage.block, passage.citations[0]
    assert block is not None
    if len(block.text) <= _LONGEST_NAME and (" v. " in block.text or not is_whole(block.text)):
        return block.text, []
    run_in = _RUN_IN.match(block.text) or _A_TITLE.match(block.text)
    skipped = run_in.end() if run_in else 0
    rest = block.text[skipped:]
    quotes = filter(is_whole, (rest[start:end] for start, end in sentence_spans(rest)))
    return run_in[1] if run_in else "", [
        LegalSentence(
            sums.in_full(q, block.id), replace(whole, quote=q), block, passage.filing.filed
        )
        for q in quotes
    ]


def _share_out(sentences: Sequence[LegalSentence], found: list[Dispute], name: str) -> None:
    current = found[-1]
    for place, sentence in enumerate(sentences):
        if sentence.opens or sentence.has(wording.AN_ADDITION):
            current = Dispute(name) if _is_another(sentence, current) else current
        elif _leaves(current, sentence):
            current = Dispute(name)
        elif place == 0 and current.sentences:
            current = _taken_up(sentences, found) or Dispute(name)
        elif sentence.is_a_step and not sentence.has(wording.THE_SAME_CASE):
            current = _named_in(sentence.text, current, found) or current
        if current not in found:
            found.append(current)
        current.add(sentence)


def _leaves(dispute: Dispute, sentence: LegalSentence) -> bool:
    """It turns to another case in so many words, or tells of one that began before this did."""
    first = dispute.opening
    if first is None or dispute.names_in(sentence.text):
        return False
    if sentence.has(wording.A_CHANGE_OF_SUBJECT):
        return any(each.is_a_ruling for each in dispute.sentences)
    is_earlier = bool(first.day and sentence.day and sentence.day.year < first.day.year)
    is_a_beginning = sentence.is_an_event and sentence.has(wording.BROUGHT)
    return is_earlier and is_a_beginning and first.is_an_event


def _taken_up(paragraph: Sequence[LegalSentence], found: Sequence[Dispute]) -> Dispute | None:
    """The dispute that a paragraph goes on with: by its labels, or else the last one."""
    first, text = paragraph[0], " ".join(sentence.text for sentence in paragraph)
    is_begun = first.is_an_event and first.has(wording.BROUGHT) and not first.is_a_ruling
    is_fresh = is_begun and first.says_what_for and not first.has(_A_NEW_PLEADING)
    is_of_the_last = found[-1].names_in(first.text) or (found[-1].name and leans_back(first.text))
    if first.is_general or (is_fresh and found[-1].opening and not is_of_the_last):
        return None
    if named := _named_in(first.text, found[-1], found):
        return named
    is_a_sequel = first.is_a_step and leans_back(first.text) and not first.introduces
    goes_on = found[-1].name or is_a_sequel or found[-1].names_in(text)
    return found[-1] if goes_on else None


def _named_in(text: str, current: Dispute, found: Sequence[Dispute]) -> Dispute | None:
    """The current one, if that has spoken of the same names."""
    for dispute in (current, *reversed(found)):
        if names := dispute.names_in(text):
            opening = current.opening.text if current.opening else ""
            return current if any(name in opening for name in names) else dispute
    return None


def _is_another(opening: LegalSentence, dispute: Dispute) -> bool:
    """Unless an inquiry widens or ends in a suit, or the same opponent sues again."""
    first = dispute.opening
    is_beside = bool(dispute.sentences) and opening.block is dispute.sentences[-1].block
    if first is None:
        return bool(dispute.sentences) and not is_beside
    if opening.has(wording.AN_ADDITION) or is_derivative(opening) != is_derivative(first):
        return True
    # Like suits are soon joined, and share a fate.
    if dispute.name and _RELATED.search(opening.text):
        return False
    if opening.has(wording.FOLLOWS_ON):
        return not is_beside or first.has(wording.AN_INQUIRY) != opening.has(wording.AN_INQUIRY)
    if first.has(wording.AN_AUTHORITY):
        is_open = not any(sentence.is_a_ruling for sentence in dispute.sentences)
        widens = (
            is_open
            and is_beside
            and first.has(wording.AN_INQUIRY)
            and opening.has(wording.AN_AUTHORITY)
        )
        return not (widens or _BY_THE_COMPANY.search(opening.text))
    labels = (match[1] or match[2] for match in DEFINED.finditer(first.text))
    return not any(label in opening.text for label in labels if not _NO_PARTY.search(label))


def is_derivative(opening: LegalSentence) -> bool:
    """Shareholders bring such a suit on the company's behalf, and it costs the company little."""
    kind = re.search(r"derivative|class action", opening.lowered)
    return kind is not None and kind[0] == "derivative"


def _name(path: Sequence[str]) -> str:
    nearest = (
        in_ordinary_case(re.sub(r"^(?:\(?\w\)|[IVX]+\.) |[ .:–—-]+$", "", path[-1])) if path else ""
    )
    if not _names_one(nearest):
        return ""
    # "Europe" says where, and the heading above it says what.
    above = _name(path[:-1]) if len(nearest.split()) <= 2 and not _OF_LAW.search(nearest) else ""
    return f"{above}, {nearest}" if _OF_LAW.search(above) else nearest


def _names_one(heading: str) -> bool:
    words = set(re.findall(r"[a-z]{2,}", heading.lower()))
    return len(heading) <= _LONGEST_NAME and not words <= set(_OF_ANY_MATTER.split())
