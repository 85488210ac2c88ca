"""Checks a draft sentence by sentence and cell by cell, and lets no number pass unchecked."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tieout.checking.checker import Checker
from tieout.checking.drafts import grids, prose
from tieout.checking.drafts.formats import markdown
from tieout.checking.drafts.models import (
    CheckedDraft,
    DraftAssertion,
    DraftClaim,
    DraftDocument,
    DraftFormat,
    DraftGrid,
    DraftHeading,
    DraftText,
    PlacedMark,
)
from tieout.checking.models import Check, Mark, Verdict
from tieout.core.periods.mentions import periods_in, without
from tieout.core.ticks import TickKind

_PLAIN_HEADING_DEPTH = 10
# A short whole number that the checker passes over is a name, as in "iPhone 16" and "Note 7".
_NUMBER = re.compile(
    r"(?<![\w.#/-])(?:\d+(?:[.,]\d+)+|\d{4,}(?!(?<=20\d\d) (?i:notes|plan)))(?![\w/-])"
)
_REFERENCE = re.compile(r"(?i)\b(?:items?|notes?|sections?|rules?|exhibits?|figure|table|cik) $")
_UNCHECKED = "This number was not checked. Say what it measures, and give its unit."
_UNCALCULATED = "This formula has no saved result. Open the workbook in a spreadsheet and save it."


def check_draft(text: str, checker: Checker) -> list[DraftClaim]:
    """Every sentence, list item, heading and table cell of Markdown or plain text, in order."""
    document = DraftDocument("The draft", DraftFormat.MARKDOWN, markdown.blocks_in(text))
    return check_document(document, checker).claims


def check_document(document: DraftDocument, checker: Checker) -> CheckedDraft:
    claims: list[DraftClaim] = []
    marks: dict[DraftText, list[PlacedMark]] = {}
    for said in assertions_in(document):
        check = checker.check(said.sentence, context="\n".join(said.context))
        check = _with_unchecked(check, said)
        words = said.words
        line = words.line + (0 if words.where else words.text.count("\n", 0, said.start))
        claims.append(DraftClaim(line, check, words.where or f"line {line}"))
        placed = (_placed(mark, said) for mark in check.figures + check.quotations)
        marks.setdefault(words, []).extend(sorted(placed, key=lambda each: each.end))
    return CheckedDraft(document, claims, {words: own for words, own in marks.items() if own})


def assertions_in(document: DraftDocument) -> Iterator[DraftAssertion]:
    """Under their headings. A list or a table also has the sentence that leads into it."""
    headings: dict[int, str] = {}
    introduction: list[str] = []
    for block in document.blocks:
        if isinstance(block, DraftGrid):
            yield from grids.assertions_in(block, [*headings.values(), *introduction])
            continue
        words = block.words
        title = re.sub(r"\s", " ", words.text)
        if isinstance(block, DraftHeading) or (not block.is_item and prose.is_title(words.text)):
            depth = block.depth if isinstance(block, DraftHeading) else _PLAIN_HEADING_DEPTH
            headings = {level: above for level, above in headings.items() if level < depth}
            start = number.end() if (number := re.match(r"\d{1,2}(?:\.\d?)+ ", title)) else 0
            if title:
                yield DraftAssertion(words, start, len(title), title[start:], (*headings.values(),))
            headings[depth], introduction = title[start:], []
        elif block.is_item or prose.BULLET.match(title):
            yield from prose.sentences_of(words, [*headings.values(), *introduction])
        else:
            sentences = list(prose.sentences_of(words, [*headings.values()]))
            yield from sentences
            introduction = [s.sentence for s in sentences[-1:] if prose.introduces(s.sentence)]


def _with_unchecked(check: Check, said: DraftAssertion) -> Check:
    marks = check.figures + check.quotations
    missed = tuple(
        Mark(start, end, text, Verdict.NOT_FOUND, reason=_UNCHECKED)
        for start, end in _numbers(said)
        if (text := said.sentence[start:end])
        and not any(mark.start < end and start < mark.end for mark in marks)
    )
    if said.value_at is not None and (formula := said.words.text).startswith("="):
        end = len(said.sentence)
        mark = Mark(said.value_at, end, formula, Verdict.NOT_FOUND, reason=_UNCALCULATED)
        return Check(check.sentence, Verdict.NOT_FOUND, (mark,))
    # A sentence that is copied whole from a filing needs no mark on a number to be right.
    if not missed or any(mark.kind is TickKind.QUOTED for mark in check.figures):
        return check
    verdict = check.verdict if check.verdict is Verdict.CONFLICTS else Verdict.NOT_FOUND
    figures = sorted(check.figures + missed, key=lambda mark: mark.start)
    return replace(check, verdict=verdict, figures=tuple(figures))


def _numbers(said: DraftAssertion) -> Iterator[tuple[int, int]]:
    sentence = said.sentence
    if said.value_at is not None and said.is_number:
        yield said.value_at, len(sentence)
    elif _NUMBER.search(sentence):
        for number in _NUMBER.finditer(without(periods_in(sentence), sentence)):
            if not _REFERENCE.search(sentence, max(number.start() - 10, 0), number.start()):
                yield number.span()


def _placed(mark: Mark, said: DraftAssertion) -> PlacedMark:
    if said.value_at is None:
        return PlacedMark(said.start + mark.start, said.start + mark.end, mark)
    return PlacedMark(said.start, said.end, mark)
