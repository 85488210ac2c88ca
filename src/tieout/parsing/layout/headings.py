"""Tells headings from prose by how they are set, and works out which lie under which."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from tieout.parsing.layout.lines import Line, Look, ends_sentence
from tieout.parsing.models import BlockKind
from tieout.parsing.xbrl.inline import TaggedNumber
from tieout.text import sentences

_CAPTION = re.compile(
    r"\(.*\)$|\(?(?:\$|dollars|amounts|in (?:millions|thousands|billions))"
    r"|(?:see|the) accompanying|see (?:the )?notes|/s/",
    re.I,
)
_LEAD_END = re.compile(r" ?[.:–—-]+ ?")
_RISK_GROUP = re.compile(
    r"^(?:\S+ ){0,4}(?:risks|factors)$|risks\.$|^(?:\S+ ){0,3}(?:risks|factors) "
    r"(?:relat|associat|specific|pertain|affect|that|of|in|from|common)",
    re.I,
)
_ADVICE = re.compile(
    r"(?:should|to) (?:\w+ )?(?:be )?(?:read|consider)|(?:described|set forth) below", re.I
)
_LONGEST_TITLE = 160
_LONGEST_RISK = 1000


class Prominence(NamedTuple):
    """How prominent a heading is. Those of one rank are siblings."""

    is_title: bool
    size: float
    stands_alone: bool
    centred: bool
    capitals: bool
    bold: bool
    underlined: bool
    upright: bool
    coloured: bool


def mark(lines: list[Line]) -> list[Line]:
    """Marks the headings, and gives a run-in heading a line of its own."""
    weights: Counter[Look] = Counter()
    for line in lines:
        if line.table is None:
            weights[line.look] += len(line.text)
    body = max(weights, key=weights.__getitem__, default=Look())
    marked = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if line.kind is BlockKind.PARAGRAPH:
            if line.lead and (lead := _split_lead(line)):
                marked.append(lead)
            elif _is_heading(line, following, body):
                line.kind = BlockKind.HEADING
        marked.append(line)
    return marked


def _split_lead(line: Line) -> Line | None:
    text, end = line.text, line.lead
    if punctuation := _LEAD_END.match(text, end):
        end = punctuation.end()
    lead, rest = text[:end].strip(), text[end:].strip()
    is_closed = ends_sentence(lead) or lead[-1] in ":–—-" or (lead.isupper() and " " in lead)
    if not (is_closed and rest and line.lead_look and 3 < len(lead) < _LONGEST_RISK):
        return None
    is_fragment = len(rest) < 40 and not ends_sentence(rest)
    if is_fragment or rest[0].islower() or text[end - 1 : end + 1].isalnum():
        return None
    heading = Line(lead, line.lead_look, line.page, kind=BlockKind.HEADING, lead=len(lead))
    heading.folio = line.folio
    line.text, line.lead = rest, 0
    shown = _count_shown(line.numbers, lead, rest)
    heading.numbers, line.numbers = line.numbers[:shown], line.numbers[shown:]
    return heading


def _count_shown(numbers: Sequence[TaggedNumber], lead: str, rest: str) -> int:
    """How many of a line's tagged numbers stand in its lead."""
    return sum(1 for _ in takewhile(lambda n: n.text in lead and n.text not in rest, numbers))


def _is_heading(line: Line, following: Line | None, body: Look) -> bool:
    text, look = line.text, line.look
    if len(text) > _LONGEST_RISK or following is None:
        return False
    stands_out = (
        look.bold > body.bold
        or look.italic > body.italic
        or look.underlined
        or look.size > body.size + 0.5
        or (look.colour != body.colour and look.size >= body.size)
    )
    if not stands_out and len(text) > _LONGEST_TITLE:
        return False
    if _CAPTION.match(text) or not any(map(str.isalpha, text)):
        return False
    if _is_title(text):
        reads_as_title = line.lead > 0 or _is_capitalised(text)
        return stands_out or (reads_as_title and (text.isupper() or len(following.text) > 80))
    return (
        stands_out
        and text[0] not in "(*"
        and following.look != look
        and following.table is None
        and len(sentences.spans(text)) <= 3
    )


def _is_title(text: str) -> bool:
    return len(text) <= _LONGEST_TITLE and (
        text[-1] not in ".;," or text.count(" ") < 6 or text.isupper()
    )


def _is_capitalised(text: str) -> bool:
    words = [word for word in text.split() if len(word) > 4] or [text]
    return text[-1] not in ".:;," and len(text) < 100 and not any(word.islower() for word in words)


def outline(lines: list[Line], *, lists_risks: bool) -> None:
    """Sets the level and path of the lines of one Item or one note. A note's title has level 2."""
    ranks: list[Prominence] = []
    path: tuple[str, ...] = ()
    for index, line in enumerate(lines):
        if line.kind is BlockKind.HEADING and not line.level and _is_remark(line, lists_risks):
            line.kind = BlockKind.PARAGRAPH
        if line.kind is not BlockKind.HEADING:
            line.path = path
        elif line.level == 1:
            ranks, path = [], ()
        else:
            rank = _rank(line, lines[index + 1 : index + 2], lists_risks)
            depth = _depth(rank, ranks, index > 0 and lines[index - 1].level > 1)
            ranks[depth:] = [rank]
            line.level, line.path = depth + 2, path[:depth]
            path = (*line.path, line.text)


def _rank(line: Line, following: list[Line], lists_risks: bool) -> Prominence:
    rank = prominence(line)
    if line.level == 2:
        return rank._replace(is_title=True, size=math.inf)
    if not (lists_risks and rank.is_title):
        return rank
    # A risk's heading may be as short as that of a group of risks, and be set like it.
    heads_others = any(after.kind is BlockKind.HEADING for after in following)
    is_group = _RISK_GROUP.search(line.text) and (line.lead or not line.text.endswith("."))
    return rank._replace(is_title=heads_others or bool(is_group))


def _is_remark(line: Line, lists_risks: bool) -> bool:
    """A sentence heads a risk factor. Elsewhere, unless short and bold, it is only emphasised."""
    if _is_title(line.text):
        return False
    if lists_risks:
        return _ADVICE.search(line.text) is not None
    is_short_and_bold = line.look.bold and len(line.text) < 400
    return not (is_short_and_bold or (line.lead and len(line.text) < _LONGEST_TITLE))


def _depth(rank: Prominence, above: list[Prominence], follows_heading: bool) -> int:
    if rank in above:
        return above.index(rank)
    if follows_heading:
        return len(above)
    return next((depth for depth, outer in enumerate(above) if outer < rank), len(above))


def prominence(line: Line) -> Prominence:
    look, text = line.look, line.text
    capitals = text.partition(" (")[0].isupper() and len(text) > 6
    return Prominence(
        is_title=_is_title(text),
        size=look.size,
        stands_alone=line.lead != len(text) or (capitals and look.bold),
        centred=look.centred,
        capitals=capitals,
        bold=look.bold,
        underlined=look.underlined,
        upright=not look.italic,
        coloured=bool(look.colour),
    )
