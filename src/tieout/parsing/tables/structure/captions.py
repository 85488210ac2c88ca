"""What stands above a table: its title, the sentence that introduces it, and its small print."""

import re
from dataclasses import dataclass, replace

from tieout.parsing.models import Block, BlockKind
from tieout.parsing.tables.structure.frames import TableFrame
from tieout.parsing.tables.structure.labels import without_marks
from tieout.text import sentences

_SMALL_PRINT = re.compile(
    r"\(.*\)\W*$|\W*(?:\$|u\.?s\.? ?\$|dollars\b|amounts\b|shares in\b|unaudited"
    r"|in (?:millions|thousands|billions))"
    r"|(?:for (?:each of )?the |as (?:of|at) |at )?(?:\w+[ -]){0,4}ended\b|as (?:of|at)\b"
    r"|(?:at )?[a-z]+\.? \d\d?,|(?:fiscal )?(?:years? ?)?(?:\d{4})?$|\W+$",
    re.I,
)
_COMPANY = re.compile(
    r".{0,50}\b(?:inc|incorporated|corp|corporation|company|co|ltd|limited|plc|l\.?p|llc|n\.v"
    r"|subsidiaries|companies)\.?$",
    re.I,
)
_UNITS = re.compile(r" ?\((?:[^()]*\b(?:thousands|millions|billions)|unaudited)\b[^()]*\)", re.I)
_ANNOUNCES = re.compile(r":$|\b(?:tables?(?! \d)|as follows|the following|below)\b", re.I)
_LONGEST_TITLE = 160
_LONGEST_INTRODUCTION = 1200


@dataclass(frozen=True, slots=True)
class Caption:
    title: str
    introduction: str
    lines: tuple[str, ...]
    """All that it is read from, nearest to the table first."""
    dating: tuple[str, ...]
    """Those lines, without a sentence that stands before the table and does not speak of it."""


def caption_of(frame: TableFrame, shared: Caption | None) -> Caption:
    """`shared` is that of the table which this one is a further part of."""
    set_within = [block.label for block in frame.heads if not block.cells]
    lines = [*reversed(frame.stub)]
    title = introduction = ""
    for block in reversed(frame.above):
        if _is_small_print(block.text):
            lines.append(block.text)
        elif _is_title(block):
            lines.append(block.text)
            title = title or ("" if _COMPANY.match(block.text) else block.text)
        elif title or introduction:
            break
        else:
            introduction = _introduction(block.text)
            lines.append(introduction)
    within = next(filter(_is_name, set_within), "")
    announced = introduction if _ANNOUNCES.search(introduction) else ""
    dating = tuple([line for line in lines if line is not introduction or announced])
    in_stub = next(filter(_is_name, frame.stub), "")
    if shared and frame.before and shared.title in frame.before.stub:
        within = within or in_stub  # Each is named where the one before is.
    if shared and not (title or within):
        return replace(shared, lines=(*lines, *shared.lines), dating=(*dating, *shared.dating))
    if shared and not frame.heads:
        lines += shared.lines
        dating += shared.dating
    elif shared and not frame.above:
        lines += [line for line in shared.lines if line[:1] == "("]
    in_capitals = in_stub if in_stub.partition(" (")[0].isupper() and not announced else ""
    is_heading_nearest = title and not introduction
    choices = (title if is_heading_nearest else "", within, in_capitals, title, announced, in_stub)
    chosen = _UNITS.sub("", next(filter(None, choices), "")).rstrip(":. ")
    return Caption(without_marks(chosen)[0], introduction, tuple(lines), dating)


def _is_small_print(text: str) -> bool:
    is_sentence = text[0] != "(" and text[-1] in ".:" and text.count(" ") > 8
    return len(text) < 2 * _LONGEST_TITLE and not is_sentence and bool(_SMALL_PRINT.match(text))


def _is_title(block: Block) -> bool:
    is_short = len(block.text) < _LONGEST_TITLE // 2 and block.text[-1] not in ".:;,"
    is_plain_title = is_short and block.kind is BlockKind.PARAGRAPH and block.text[0].isupper()
    return (block.kind is BlockKind.HEADING and block.text[0] != "*") or is_plain_title


def _is_name(text: str) -> bool:
    return not (_SMALL_PRINT.match(text) or _COMPANY.match(text))


def _introduction(paragraph: str) -> str:
    """From the last sentence that announces a table; failing that, the last sentence."""
    text = paragraph[-_LONGEST_INTRODUCTION:]
    spans = sentences.spans(text)
    announcing = [start for start, end in spans if _ANNOUNCES.search(text, start, end)]
    return text[announcing[-1] if announcing else spans[-1][0] if spans else 0 :]
