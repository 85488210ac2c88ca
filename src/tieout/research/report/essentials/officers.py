"""A new chief executive or finance chief, where the 8-K that told of it is not on record."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise, takewhile

from tieout.core.periods.mentions import periods_in
from tieout.filings.models import Filing
from tieout.parsing.models import Block
from tieout.research.facts.wording import day_named, quotation
from tieout.research.models import Citation, Claim
from tieout.research.report.news.prose import days_in, sentences_of
from tieout.research.writers.quoting.context import FilingContext
from tieout.research.writers.quoting.parts import letters

_OFFICES = {
    "chief executive officer": r"(?i:(?:chief|principal) executive officer)|\bCEO\b",
    "chief financial officer": r"(?i:(?:chief|principal) financial officer)|\bCFO\b",
}
_WORD = r"[A-Z][\w.'’-]*"
_NAME = rf"{_WORD}(?: {_WORD}){{1,3}}"
_SPEAKER = re.compile(rf"said (?P<name>{_NAME}), (?P<title>[^.“\"]{{3,110}})")
_SIGNER = re.compile(rf"/[sS]/ ?(?P<name>{_NAME})")
_A_TITLE = r"(?:Director|President|Treasurer|Chair|Executive|Senior|Vice|Principal|Chief|Secretary)"
_WHOSE = re.compile(rf"(?: of| for|,| [-–—]) (?:[Tt]he )?(?!{_A_TITLE})({_WORD}(?: {_WORD})*)")
_INCORPORATED = re.compile(r"(?i)\b(?:company|corporation|corp|incorporated|inc)\b")
_OWNER = re.compile(r"^[A-Z]\w+(?=['’]s)")
_SHARED = re.compile(r"(?i)\b(?:co-|former|deputy|retired)")
_LISTS_OFFICERS = re.compile(r"(?i)executive officers")
_SINCE = re.compile(r"\b(?:since|effective|(?:named|appointed|elected|became)\b.{0,120}?\b[io]n) $")
_LINES_OF_A_SIGNATURE = 4
_LATELY = timedelta(days=440)


@dataclass(frozen=True)
class _Holder:
    name: str
    filing: Filing
    citations: tuple[Citation, ...]

    @property
    def surname(self) -> str:
        words: list[str] = re.findall(r"[a-z]+", self.name.lower())
        return [word for word in words if word not in ("jr", "sr", "ii", "iii")][-1]

    @property
    def source(self) -> str:
        is_a_release = self.filing.spec.is_current
        return f"release of {day_named(self.filing.filed)}" if is_a_release else self.filing.label


def changes_of_office(company: str, contexts: Sequence[FilingContext]) -> Iterator[Claim]:
    """From who signs the reports and whom the releases quote. `contexts` are newest first."""
    for office in _OFFICES:
        holders = [found for context in contexts if (found := _holder(company, office, context))]
        changes = [(new, old) for new, old in pairwise(holders) if new.surname != old.surname]
        # A name that comes back was never replaced: two people go by the title.
        if changes and len(changes) >= len({holder.surname for holder in holders}):
            continue
        for new, old in changes:
            text = (
                f"The {new.source} names {new.name} as {office}; the {old.source} named {old.name}."
            )
            yield Claim(text, new.citations + old.citations, is_from_xbrl=True)
        if not changes:
            yield from _newly_listed(company, office, contexts)


def _holder(company: str, office: str, context: FilingContext) -> _Holder | None:
    blocks = context.parsed.blocks if context.parsed else ()
    named = _speakers(blocks) if context.filing.spec.is_current else _signers(blocks)
    for name, title, cited in named:
        if _is_the_companys(company, office, title):
            citations = tuple(_cite(context.filing, block) for block in cited)
            return _Holder(_as_spoken(name), context.filing, citations)
    return None


def _as_spoken(signature: str) -> str:
    """It may be in capitals, and run on into the typed name or the title."""
    first, *rest = (word.title() if word.isupper() else word for word in signature.split())
    own = takewhile(lambda word: word != first and not re.match(_A_TITLE, word), rest)
    return " ".join((first, *own))


def _speakers(blocks: Sequence[Block]) -> Iterator[tuple[str, str, list[Block]]]:
    for block in blocks:
        yield from ((m["name"], m["title"], [block]) for m in _SPEAKER.finditer(block.text))


def _signers(blocks: Sequence[Block]) -> Iterator[tuple[str, str, list[Block]]]:
    """A title is beside or under its signature. Of two side by side, either might own it."""
    for block in blocks:
        if block.text.lower().count("/s/") == 1 and (signer := _SIGNER.search(block.text)):
            for line in blocks[block.id :][:_LINES_OF_A_SIGNATURE]:
                if line is not block and "/s/" in line.text.lower():
                    break
                yield signer["name"], line.text, list(dict.fromkeys([block, line]))


def _is_the_companys(company: str, office: str, title: str) -> bool:
    """A division's chief is named with the division."""
    found = re.search(_OFFICES[office], title)
    if found is None or _SHARED.search(title, 0, found.start()):
        return False
    after, before = _WHOSE.match(title, found.end()), _OWNER.match(title)
    whose = after[1] if after else before[0] if before else ""
    whose = letters(_INCORPORATED.sub("", whose.partition(". ")[0]))
    return whose in letters(company) or whose in "".join(w[0] for w in company.lower().split())


def _newly_listed(company: str, office: str, contexts: Sequence[FilingContext]) -> Iterator[Claim]:
    """An annual report's list of officers says since when each has served."""
    for context in [each for each in contexts if each.filing.spec.is_annual and each.parsed][:1]:
        assert context.parsed
        for block in context.parsed.blocks:
            entry = _entry(context, block) if re.search(_OFFICES[office], block.text) else None
            if entry and _is_the_companys(company, office, entry.text):
                days = days_in(entry.text, context)
                is_new = len(days) == 1 and days[0] > context.filing.filed - _LATELY
                if is_new and not _held_it_before(company, office, block.text):
                    yield entry


def _entry(context: FilingContext, block: Block) -> Claim | None:
    """The name and the present office, with its date."""
    title = context.filing.spec.item(block.item).title if block.item else ""
    if block.exhibit or not _LISTS_OFFICERS.search(" ".join((title, *block.path))):
        return None
    citation = _cite(context.filing, block)
    for each in [each for each in sentences_of(context, block) if " " in each.text][:1]:
        if any(_SINCE.search(each.text, 0, m.start) for m in periods_in(each.text)):
            return quotation(each.text, [each.citation], block.label)
    dated = [cell for cell in block.cells if periods_in(cell.text) and len(cell.text) < 20]
    titles = [cell.text for cell in block.cells if "Officer" in cell.text]
    if not (dated and titles and dated[0].header):
        return None
    text = f"{block.label}, {titles[0]} ({dated[0].header.lower()}: {dated[0].text})."
    return Claim(text, (citation,), is_from_xbrl=True)


def _held_it_before(company: str, office: str, biography: str) -> bool:
    """Then only the rest of the title is new."""
    later = list(re.finditer(_OFFICES[office], biography))[1:]
    return any(_is_the_companys(company, office, biography[each.start() :]) for each in later)


def _cite(filing: Filing, block: Block) -> Citation:
    assert filing.parse_id is not None
    speaker = _SPEAKER.search(block.text)
    return Citation(
        filing.accession, filing.parse_id, block.id, speaker[0] if speaker else block.text
    )
