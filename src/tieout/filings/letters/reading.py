"""What one letter is about, what it asks, and whether it ends the review."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise, takewhile

from tieout.core.periods.mentions import dates_in
from tieout.filings.letters.models import Letter, Matter, Sender, StaffComment
from tieout.filings.models import Filing
from tieout.parsing.layout.lines import ends_sentence
from tieout.parsing.models import Block, ParsedFiling
from tieout.text import sentences

_HEAD_BLOCKS = 40
_REFERENCE = re.compile(r"\bRe ?:(.{0,600}?)(?:\bDear\b|\bLadies and|\bGentlemen|$)", re.I)
_FORM = re.compile(r"\b(?:Forms?|Schedule) ((?:\d{1,2}|[A-Z]{1,3})-?[A-Z0-9]{1,3})\b")
_PERIOD = re.compile(r"\bend(?:ed|ing) (.{8,20})", re.I)
_FILED = re.compile(r"\bfiled (?:on )?(.{8,20})", re.I)
_CLOSES = {
    Sender.STAFF: re.compile(
        r"\bwe have (?:now )?completed our review|\bhave no further comments"
        r"|\bwill not review your",
        re.I,
    ),
    # A company asks for its registration to take effect only once the staff has finished.
    Sender.COMPANY: re.compile(
        r"\brequests?\b.{0,250}\b(?:accelerat.{0,80}effective|effective.{0,120}accelerat)", re.I
    ),
}
_FAREWELL = re.compile(r"(?:In closing, w|W)e (?:remind|urge)|(?:Please|You may) contact|Sincerely")
_NO_TEXT = "EDGAR has it only as a PDF."


def letter_of(filing: Filing, parsed: ParsedFiling | None) -> Letter:
    sender = Sender.STAFF if filing.spec.is_from_staff else Sender.COMPANY
    if parsed is None:
        return Letter(filing, sender, gap=filing.gap or "It has not been read yet.")
    said = (sentence for block in parsed.blocks for sentence in sentences.split(block.text))
    comments = tuple(_comments(parsed.blocks)) if sender is Sender.STAFF else ()
    return Letter(
        filing=filing,
        sender=sender,
        matter=_matter(parsed),
        comments=comments,
        # A letter that asks something may finish with one filing, but not with the review.
        closing="" if comments else next(filter(_CLOSES[sender].search, said), ""),
        gap="" if parsed.blocks else _NO_TEXT,
    )


def _matter(parsed: ParsedFiling) -> Matter | None:
    head = " ".join(block.text for block in parsed.blocks[:_HEAD_BLOCKS])
    reference = _REFERENCE.search(re.sub("[‐‑–]", "-", head))
    words = reference[1] if reference else ""
    form = _FORM.search(words)
    matter = Matter(
        form=form[1] if form else "",
        period_end=_date_after(_PERIOD, words),
        filed=_date_after(_FILED, words),
        accession=parsed.cover.under_review,
    )
    return matter if matter.form or matter.accession else None


def _date_after(caption: re.Pattern[str], words: str) -> date | None:
    found = caption.search(words)
    return next(iter(dates_in(found[1])), None) if found else None


def _comments(blocks: Sequence[Block]) -> Iterator[StaffComment]:
    """They count up from one. Any other number that opens a paragraph is the end of a sentence."""
    starts: list[int] = []
    for at, block in enumerate(blocks):
        if block.text.startswith(f"{len(starts) + 1}. "):
            starts.append(at)
    for number, (start, end) in enumerate(pairwise([*starts, len(blocks)]), 1):
        following = (block.text for block in blocks[start:end])
        texts = list(takewhile(lambda text: not _FAREWELL.match(text), following))
        while len(texts) > 1 and not ends_sentence(texts[-1]):  # the next comment's captions
            texts.pop()
        yield StaffComment(number, " ".join(texts).removeprefix(f"{number}. "), blocks[start].id)
