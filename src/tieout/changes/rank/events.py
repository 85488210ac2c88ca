"""The events that a reader must not miss, told apart from their denials and hypotheticals."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tieout.changes.align import wording
from tieout.changes.align.comparable import ComparedFiling
from tieout.changes.models import Flag, FlagKind
from tieout.core.forms import Theme
from tieout.parsing.models import Block, BlockKind
from tieout.text import sentences

_AUDITOR = r"(?:accounting firm|auditors?|(?:independent|certifying|principal|public) accountants?)"


@dataclass(frozen=True)
class _Event:
    kind: FlagKind
    clues: tuple[str, ...]
    """Text with none of these is not read further."""
    says: re.Pattern[str]
    unless: re.Pattern[str]
    homes: tuple[Theme, ...]
    """The Items that state it with most authority, best first."""
    own_item: Theme | None = None
    """The Item that an 8-K has only when this has happened, however it is worded."""


_EVENTS = (
    _Event(
        FlagKind.MATERIAL_WEAKNESS,
        ("material weakness", "not effective", "ineffective"),
        re.compile(
            r"\b(?:identified|found|discovered|reported|concluded|determined|ha(?:d|s|ve)"
            r"|there (?:is|are|was|were)|constitut\w+|represent\w*|due to|because of"
            r"|as a result of|considered)\b[^;]{0,120}?\bmaterial weakness"
            r"|\bmaterial weakness(?:es)?\b[^;]{0,100}?"
            r"\b(?:exist(?:s|ed)|(?:was|were|been) identified|not (?:\w+ ){1,3}remediated)"
            r"|\bcontrols? over financial reporting\b[^;]{0,60}?"
            r"\b(?:was|were|is|are) (?:not |in)effective"
        ),
        re.compile(
            r"\bmaterial weakness(?:es)?\W? (?:is|as) (?:defined|a (?:\w+ )?deficiency)"
            r"|(?<!not )(?<!yet )\b(?:been|was|were|have|has|had|we) (?:\w+ly |since )?remediated"
            r"|\bassess\w+ (?:of )?the risk|\ball significant deficiencies"
        ),
        homes=(Theme.CONTROLS,),
    ),
    _Event(
        FlagKind.GOING_CONCERN,
        ("going concern", "going-concern"),
        re.compile(r"\b(?:substantial|significant) doubt\b[^;]{0,120}?\bgoing.concern"),
        re.compile(
            r"(?<!not )(?<!not been )(?<!to )\balleviate[ds]?\b|\bno longer\b|\b(?:asu|fasb)\b"
            r"|\bdoubt\b[^;]{0,120}\bdoes not exist"
        ),
        homes=(Theme.STATEMENTS, Theme.DISCUSSION),
    ),
    _Event(
        FlagKind.RESTATEMENT,
        ("restat", "relied"),
        re.compile(
            r"\bfinancial statements\b[^;]{0,400}?"
            r"\bshould (?:no longer|not) be relied (?:up)?on\b(?! as\b| to\b| for\b)"
            r"|\b(?:(?:we|company|has|have|includes?) restated|restating|(?:to|will) restate"
            r"|(?:resulted in|completed) (?:a|the) restatement of)\b"
            r"[^;]{0,60}?\b(?:financial (?:statements|results)|previously (?:issued|reported))"
            r"|\b(?:financial statements|previously (?:issued|reported))\b[^;]{0,160}?"
            r"\b(?:ha(?:ve|s) been|were|are being|will be) restated"
        ),
        re.compile(
            r"\b(?:check mark|stock split|pooling|discontinued operations|conform|adopt\w+"
            r"|segments?|clawback|recoup\w*|in the event|fasb|sfas|asu)\b"
        ),
        homes=(Theme.NON_RELIANCE, Theme.STATEMENTS),
        own_item=Theme.NON_RELIANCE,
    ),
    _Event(
        FlagKind.AUDITOR_CHANGE,
        ("accounting firm", "auditor", "accountant"),
        re.compile(
            r"\b(?:dismissed|dismissal of|resigned|resignation of|declined to stand)\b"
            rf"[^;]{{0,120}}?\b(?:as (?:\S+ ){{1,6}}|(?:its|our) (?:\w+ ){{0,3}}){_AUDITOR}"
            rf"|\b{_AUDITOR}\b[^;]{{0,40}}?\b(?:resigned|was dismissed|declined to stand)"
            r"|\b(?:engaged|appointed|engagement of)\b[^;]{0,100}?"
            rf"\bnew (?:\w+ ){{0,3}}{_AUDITOR}"
        ),
        re.compile(r"\binternal audit"),
        homes=(Theme.AUDITOR_CHANGE, Theme.ACCOUNTANTS),
        own_item=Theme.AUDITOR_CHANGE,
    ),
    _Event(
        FlagKind.LATE_FILING,
        ("12b-25",),
        re.compile(r"\bfiled\b[^;]{0,60}?\bform 12b-25"),
        re.compile(r"\bcheck\b"),
        homes=(Theme.LATE_FILING,),
        own_item=Theme.LATE_FILING,
    ),
)
_CLUES = tuple(clue for event in _EVENTS for clue in event.clues)

_UNREAL = re.compile(
    r"\b(?:if|whether|unless|may(?! \d)|might|could|would|should|can(?:not)?|any|no(?!\.)|not"
    r"|never|nor|neither|none|without|risk (?:of|that)|possib\w+|potential|failure to|future"
    r"|assurance|were to)\b"
)
# These are part of saying that it happened, and do not deny it.
_ADMISSION = re.compile(
    r"\bnot (?:effective|maintain\w*(?: an?)? effective|(?:\w+ ){1,3}remediated|alleviate)"
    r"|\bshould (?:no longer|not) be relied"
)
# A main clause is asserted whatever was denied before it: "has no revenue, which raises doubt".
_NEW_CLAUSE = re.compile(
    r";|, (?:but|however|which)\b|\b(?:except|other than|accordingly|therefore)\b"
    r"|\b(?:and|that) (?=raises? substantial|there is substantial)"
)
_CONDITIONAL = re.compile(r"(?:if|should|unless|were)\b")
_RECOLLECTION = re.compile(r"\b(?:previously (?:identified|reported|had)|in the past)\b")


def flags_of(source: ComparedFiling) -> list[Flag]:
    """One for each kind of event, with the passage that states it best."""
    prose = [b for b in source.parsed.blocks if _is_prose(b) and _has_clue(b.text.lower())]
    found = []
    for event in _EVENTS:
        candidates = [
            Flag(event.kind, block.item, source.cite(block, sentence))
            for block in prose
            for sentence in sentences.split(block.text)
            if _states(event, sentence.lower()) and not _is_recalled(source, block, sentence)
        ]
        candidates += _in_own_item(event, source)
        if candidates:
            found.append(min(candidates, key=lambda flag: _authority(event, source, flag)))
    return found


def stated(sentence: str) -> list[FlagKind]:
    lowered = sentence.lower()
    return [e.kind for e in _EVENTS if _states(e, lowered)] if _has_clue(lowered) else []


def _in_own_item(event: _Event, source: ComparedFiling) -> Iterator[Flag]:
    for section in source.parsed.sections:
        if source.form.item(section.item).theme is event.own_item and section.block_ids:
            block = max(source.parsed.blocks_of(section)[:3], key=lambda each: len(each.text))
            yield Flag(event.kind, section.item, source.cite(block, sentences.split(block.text)[0]))


def _is_prose(block: Block) -> bool:
    """A risk factor's heading is a sentence; other headings are only labels."""
    return block.kind is not BlockKind.HEADING or (block.level > 1 and block.text.endswith("."))


def _has_clue(text: str) -> bool:
    return any(map(text.__contains__, _CLUES))


def _states(event: _Event, sentence: str) -> bool:
    match = any(map(sentence.__contains__, event.clues)) and event.says.search(sentence)
    if not match or event.unless.search(sentence) or _CONDITIONAL.match(sentence):
        return False
    clause_starts = [m.end() for m in _NEW_CLAUSE.finditer(sentence) if m.end() <= match.start()]
    clause = sentence[max(clause_starts, default=0) : match.end()]
    return not _UNREAL.search(_ADMISSION.sub("", clause))


def _is_recalled(source: ComparedFiling, block: Block, sentence: str) -> bool:
    """Risk factors go on recalling an event for years after it is over."""
    if source.form.item(block.item).theme is not Theme.RISKS:
        return False
    is_old = wording.is_history(sentence, source.parsed.cover.period_end)
    return is_old or bool(_RECOLLECTION.search(sentence.lower()))


def _authority(event: _Event, source: ComparedFiling, flag: Flag) -> int:
    theme = source.form.item(flag.item).theme
    return event.homes.index(theme) if theme in event.homes else len(event.homes)
