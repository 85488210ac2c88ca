"""The events that a reader must not miss, told apart from their denials and hypotheticals."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tieout.changes import items
from tieout.changes.models import Flag, FlagKind
from tieout.changes.sources import Source
from tieout.parsing import sentences
from tieout.parsing.models import Block, BlockKind

_AUDITOR = r"(?:accounting firm|auditors?|(?:independent|certifying|principal|public) accountants?)"


@dataclass(frozen=True)
class _Event:
    kind: FlagKind
    clues: tuple[str, ...]
    """A block with none of these is not read further."""
    says: re.Pattern[str]
    unless: re.Pattern[str]
    homes: tuple[str, ...]
    """The Items that state it with most authority, best first."""


_EVENTS = (
    _Event(
        FlagKind.MATERIAL_WEAKNESS,
        ("material weakness", "not effective", "ineffective"),
        re.compile(
            r"\b(?:identified|found|discovered|reported|concluded|determined|ha(?:d|s|ve)"
            r"|there (?:is|are|was|were)|constitut\w+|represent\w*|due to|because of"
            r"|as a result of|considered)\b[^;]{0,120}?\bmaterial weakness"
            r"|\bmaterial weakness(?:es)?\b[^;]{0,100}?"
            r"\b(?:exist(?:s|ed)|(?:was|were|been) identified|not (?:yet )?been (?:fully )?remediated)"
            r"|\bcontrols? over financial reporting\b[^;]{0,60}?\b(?:was|were|is|are) (?:not |in)effective"
        ),
        re.compile(
            r"\bmaterial weakness(?:es)?\W? (?:is|as) (?:defined|a (?:control |significant )?deficiency)"
            r"|(?<!not )\b(?:been|was|were|have|has|had) (?:\w+ly |since )?remediated\b(?<!not been remediated)"
            r"|\bin the past\b|\bassess\w+ (?:of )?the risk|\ball significant deficiencies"
        ),
        ("9A",),
    ),
    _Event(
        FlagKind.GOING_CONCERN,
        ("going concern", "going-concern"),
        re.compile(r"\b(?:substantial|significant) doubt\b[^;]{0,120}?\bgoing.concern"),
        re.compile(r"(?<!not )\balleviate[ds]\b|\bno longer\b|\b(?:asu|fasb)\b"),
        (items.STATEMENTS, items.DISCUSSION),
    ),
    _Event(
        FlagKind.RESTATEMENT,
        ("restate", "relied"),
        re.compile(
            r"\b(?:financial statements|results|reports?)\b[^;]*?"
            r"\bshould (?:no longer|not) be relied (?:up)?on\b(?! as\b| to\b| for\b)"
            r"|\b(?:(?<!and )restated|restating|to restate|will restate|restatement of)\b"
            r"[^;]{0,60}?\b(?:financial (?:statements|results)|previously (?:issued|reported))"
            r"|\b(?:financial statements|previously (?:issued|reported))\b[^;]{0,160}?"
            r"\b(?:ha(?:ve|s) been|were|are being|will be) restated"
        ),
        re.compile(
            r"\b(?:check mark|stock split|pooling|discontinued operations|conform|adopt\w+"
            r"|segment|clawback|recoup\w*|in the event|fasb|sfas|asu|requires?|indicat(?:ive|ion))\b"
        ),
        ("4.02", items.STATEMENTS),
    ),
    _Event(
        FlagKind.AUDITOR_CHANGE,
        ("accounting firm", "auditor", "accountant"),
        re.compile(
            r"\b(?:dismissed|dismissal of|resigned|resignation of|declined to stand)\b"
            rf"[^;]{{0,120}}?\b(?:as (?:\S+ ){{1,6}}|(?:its|our) (?:\w+ ){{0,3}}){_AUDITOR}"
            rf"|\b{_AUDITOR}\b[^;]{{0,40}}?\b(?:resigned|was dismissed|declined to stand)"
            rf"|\b(?:engaged|appointed|engagement of)\b[^;]{{0,100}}?\bnew (?:\w+ ){{0,3}}{_AUDITOR}"
        ),
        re.compile(r"\binternal audit"),
        ("4.01", "9"),
    ),
)
_ITEMS_THAT_ARE_EVENTS = {"4.01": FlagKind.AUDITOR_CHANGE, "4.02": FlagKind.RESTATEMENT}

_UNREAL = re.compile(
    r"\b(?:if|whether|unless|may(?! \d)|might|could|would|should|can(?:not)?|any|no|not|never|nor"
    r"|neither|none|without|risk (?:of|that)|possib\w+|potential|failure to|in the future|future"
    r"|assurance|required? to|were to)\b"
)
# These are part of saying that it happened, and do not deny it.
_ADMISSION = re.compile(
    r"\bnot (?:effective|maintain\w*(?: an?)? effective|(?:yet )?been (?:fully )?remediated)"
    r"|\bshould (?:no longer|not) be relied"
)
_NEW_CLAUSE = re.compile(r";|, (?:but|however|which)\b|\b(?:except|other than|these factors)\b")


def flags_of(source: Source) -> list[Flag]:
    """One for each kind of event, with the passage that states it best."""
    found: dict[FlagKind, list[Flag]] = {}
    for flag in (*_in_sentences(source), *_in_items(source)):
        found.setdefault(flag.kind, []).append(flag)
    return [
        min(found[event.kind], key=lambda flag: _authority(event, flag))
        for event in _EVENTS
        if event.kind in found
    ]


def stated(sentence: str) -> list[FlagKind]:
    lowered = sentence.lower()
    return [event.kind for event in _EVENTS if _has_clue(event, lowered) and _is(event, lowered)]


def _in_sentences(source: Source) -> Iterator[Flag]:
    for block in filter(_is_prose, source.parsed.blocks):
        lowered = block.text.lower()
        if any(_has_clue(event, lowered) for event in _EVENTS):
            for sentence in sentences.split(block.text):
                for kind in stated(sentence):
                    yield Flag(kind, block.item, source.cite(block, sentence))


def _in_items(source: Source) -> Iterator[Flag]:
    """An 8-K has these Items only when the event happened, however it is worded."""
    for item, kind in _ITEMS_THAT_ARE_EVENTS.items():
        section = source.parsed.section(item)
        blocks = source.parsed.blocks_of(section) if section else []
        if block := max(blocks[:3], key=lambda each: len(each.text), default=None):
            yield Flag(kind, item, source.cite(block, sentences.split(block.text)[0]))


def _is_prose(block: Block) -> bool:
    return block.kind is not BlockKind.HEADING or block.text.endswith(".")


def _has_clue(event: _Event, text: str) -> bool:
    return any(clue in text for clue in event.clues)


def _is(event: _Event, sentence: str) -> bool:
    match = event.says.search(sentence)
    if not match or event.unless.search(sentence):
        return False
    clause_starts = [m.end() for m in _NEW_CLAUSE.finditer(sentence, 0, match.start())]
    clause = sentence[max(clause_starts, default=0) : match.end()]
    return not _UNREAL.search(_ADMISSION.sub("", clause))


def _authority(event: _Event, flag: Flag) -> int:
    subject = items.subject(flag.item or "")
    return event.homes.index(subject) if subject in event.homes else len(event.homes)
