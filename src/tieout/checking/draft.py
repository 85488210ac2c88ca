"""Reads a draft in Markdown or plain text, and checks it sentence by sentence."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, groupby

from tieout.checking.checker import Checker
from tieout.checking.models import DraftClaim
from tieout.core.periods.mentions import periods_in
from tieout.text import sentences

_Line = tuple[int, str]

_NOT_PROSE = re.compile(
    r"\A---\n(?:\w[\w-]*:.*\n(?:[ -].*\n)*)+---$|^ *(```|~~~)(?s:.*?)^ *\1|<!--(?s:.*?)-->"
    r"|^ *\[[^\]^\n]+\]: \S+.*$",
    re.MULTILINE,
)
_HEADING = re.compile(r"(#{1,6}) +(.*?)[ #]*$")
_TITLE = re.compile(r"[^.:!?$%|]{1,50}")
_PLAIN_HEADING_DEPTH = 7
_BULLET = re.compile(r"(?:[-*+–]|\(?\d{1,3}[.)]|\[\^\w+\]:) +(?:\[[ xX]\] +)?|[•◦▪‣·] *")
_UNDERLINED = re.compile(r"(?m)(?:\A|(?<=\n\n))([^\n|#]{1,80})\n([=-]{3,}) *$")
_GAP = re.compile(r" *\t| {2,}")
_VALUE = re.compile(r"[^a-zA-Z]*(?:[a-zA-Z/]{1,4}\)?)?")
_RULE = re.compile(r"[-=*_|: ]{3,}")
_MARKUP = (
    (re.compile(r"!?\[([^\[\]]*)\](?:\([^()]*\)|\[\w*\])"), r"\1"),
    (
        re.compile(
            r" ?\[\^?\d+(?:, ?\d+)*\]|\[\^\w+\]|<?https?://[^\s>]*[^\s>.,]>?|</?[a-z]+ ?/?>"
        ),
        "",
    ),
    (re.compile(r"\*{1,3}|`|(?<!\w)_{1,3}|_{1,3}(?!\w)|[\u200b\ufeff\xad]"), ""),
    (re.compile(r"\\([^\w\s])"), r"\1"),
)
_LABELLED = re.compile(r"[A-Z][^.:]{0,40}: ")
_UNFINISHED = re.compile(r"(?:,|\b(?:a|the|of|and|in|to|for|from|by|at|with|on|was|were))$")
_SHORTEST_WRAPPED_LINE = 60
_TABLE_UNIT = re.compile(
    r"(?i)\(?(?:in )?(?:US)?(?:\$|USD),? ?(?:in )?([mb])(?:n|m|illions?)?\b\)?"
)
_CHANGE = re.compile(r"(?i)\b(?:yoy|y/y|qoq|q/q|change|chg|growth)\b")
_BARE_NUMBER = re.compile(r"(-?)\$?(\(?[\d,.]+\)?)")


def check_draft(text: str, checker: Checker) -> list[DraftClaim]:
    """Every sentence, list item, heading and table cell, in order."""
    claims: list[DraftClaim] = []
    headings: dict[int, str] = {}
    introduction = ""
    for lines in _paragraphs(text):
        number, first = lines[0]
        if heading := _heading(lines):
            depth, title = heading
            headings = {level: title for level, title in headings.items() if level < depth}
            check = checker.check(title, context="\n".join(headings.values()))
            headings[depth], introduction = title, ""
            claims.append(DraftClaim(number, check))
            continue
        is_table = _is_row(first) and len(lines) > 1
        is_led_into = is_table or _BULLET.match(first)
        context = [*headings.values(), *([introduction] if is_led_into else [])]
        for number, sentence in _cells(lines) if is_table else _sentences(lines):
            claims.append(
                DraftClaim(number, checker.check(sentence, context="\n".join(context[-8:])))
            )
            context += [] if is_table else [sentence]
        if not is_led_into:
            introduction = context[-1] if context and context[-1].endswith(":") else ""
    return claims


def _heading(lines: list[_Line]) -> tuple[int, str] | None:
    """Its depth and words. In plain text, a short line that stands alone with no figure is one."""
    first = lines[0][1]
    if marked := _HEADING.match(first):
        return len(marked[1]), _plain(marked[2])
    title = _plain(first)
    is_title = len(lines) == 1 and _TITLE.fullmatch(title) and not _BULLET.match(first)
    is_dateline = any(mention.when.day for mention in periods_in(title[:80]))
    return (_PLAIN_HEADING_DEPTH, title) if is_title and not is_dateline else None


def _paragraphs(text: str) -> Iterator[list[_Line]]:
    """Runs of lines that belong together: a wrapped paragraph or list item, or a table."""
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    text = _NOT_PROSE.sub(lambda match: "\n" * match[0].count("\n"), text)
    text = _UNDERLINED.sub(lambda match: f"{'#' if '=' in match[2] else '##'} {match[1]}\n", text)
    lines = [" ".join(line.lstrip("> \t").split()) for line in _with_bars(text.split("\n"))]
    starts = accumulate(
        not _continues(above, line) for above, line in zip(["", *lines], lines, strict=False)
    )
    for _, run in groupby(zip(starts, enumerate(lines, 1), strict=True), key=lambda each: each[0]):
        if kept := [line for _, line in run if line[1] and not _RULE.fullmatch(line[1])]:
            yield kept


def _with_bars(lines: list[str]) -> Iterator[str]:
    """Writes a table that is pasted from a spreadsheet, or lined up with spaces, as Markdown."""
    for has_gaps, run in groupby(lines, lambda line: "|" not in line and _has_columns(line)):
        kept = list(run)
        rows = [re.split(_GAP, line.strip()) for line in kept]
        is_table = has_gaps and rows[1:] and all(_VALUE.fullmatch(row[-1]) for row in rows[1:])
        if is_table and len(rows[0]) < len(rows[1]):
            rows[0].insert(0, "")
        yield from (f"| {' | '.join(row)} |" for row in rows) if is_table else kept


def _has_columns(line: str) -> bool:
    return len(_GAP.split(line.strip())) > 1 and not _BULLET.match(" ".join(line.split()))


def _is_row(line: str) -> bool:
    return line.startswith("|") or " | " in line


def _continues(above: str, line: str) -> bool:
    if _is_row(above) or _is_row(line):
        return _is_row(above) and (_is_row(line) or "|" in line)
    if (
        not above
        or not line
        or _HEADING.match(above)
        or _HEADING.match(line)
        or _BULLET.match(line)
    ):
        return False
    if above.endswith((".", "?", "!")) or _UNFINISHED.search(above) or not line[0].isupper():
        return True
    return len(above) >= _SHORTEST_WRAPPED_LINE and not _LABELLED.match(line)


def _plain(text: str) -> str:
    for pattern, kept in _MARKUP:
        text = pattern.sub(kept, text)
    return " ".join(html.unescape(text).split())


def _sentences(lines: list[_Line]) -> Iterator[_Line]:
    texts = [text for _, text in lines]
    if bullet := _BULLET.match(texts[0]):
        texts[0] = texts[0][bullet.end() :]
    texts = [_plain(text) for text in texts]
    ends = list(accumulate(len(text) + 1 for text in texts))
    joined = " ".join(texts)
    for start, end in sentences.spans(joined):
        yield lines[bisect_right(ends, start)][0], joined[start:end]


def _cells(lines: list[_Line]) -> Iterator[_Line]:
    """Each cell as a sentence of its row, its column and its value: "Revenue, FY25: $416bn"."""
    header, *rows = (
        [_plain(cell) for cell in text.removeprefix("|").removesuffix("|").split("|")]
        for _, text in lines
    )
    for (number, _), (label, *values) in zip(lines[1:], rows, strict=True):
        for column, value in zip([*header[1:], *[""] * len(values)], values, strict=False):
            if not re.search(r"\w", value):
                continue
            unit = _TABLE_UNIT.search(f"{label} ; {column} ; {header[0]}")
            is_per_share = re.search(r"(?i)\beps\b|\bper\b", f"{label} {column}")
            if unit and not is_per_share and (bare := _BARE_NUMBER.fullmatch(value)):
                value = f"{bare[1]}${bare[2]}{unit[1]}"
            if _CHANGE.search(column) and re.match(r"\$?\d", value):
                value = f"+{value}"
            name = ", ".join(
                filter(None, (_TABLE_UNIT.sub("", part).strip() for part in (label, column)))
            )
            yield number, f"{name}: {value}"
