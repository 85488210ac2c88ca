"""Reads each number in a table as a sentence of its row, its column and its unit."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.checking.drafts import frames, units
from tieout.checking.drafts.frames import Frame, Row, words_of
from tieout.checking.drafts.models import DraftAssertion, DraftGrid, DraftText
from tieout.checking.drafts.numbers import YEAR, have_decimal_commas, is_value, plain
from tieout.checking.drafts.prose import sentences_of
from tieout.core import metrics
from tieout.core.amounts.prose import amounts_in
from tieout.core.periods.mentions import periods_in, without

_MOVES = "yoy|y/y|qoq|q/q|change|chg|growth"
_CHANGE = re.compile(rf"(?i)\b(?:{_MOVES})\b")
_ENDS_IN_CHANGE = re.compile(rf"(?i)\b(?:{_MOVES})\W*$")
_OF_THE_LINE_ABOVE = re.compile(
    rf"(?i)[%( ]*(?:(?:{_MOVES}|margin)[%() ]*){{1,3}}"
    r"|(?:as (?:a )?)?% of (?:\w+ )?(?:sales|revenues?)"
)
_OF_ITS_SECTION = re.compile(r"(?i)basic|diluted")
_OF_CHANGES = re.compile(r"(?i)^\W*(?:changes?|(?:(?:in|de)creases?\W+){2}) ?in\b")
_WORD = re.compile(r"[^\W\d_]{3}")


def assertions_in(grid: DraftGrid, context: Sequence[str]) -> Iterator[DraftAssertion]:
    placed = ({at: cell for at, cell in enumerate(row) if cell.text.strip()} for row in grid.rows)
    rows = [row for row in placed if row]
    margin = _column_of_labels(rows)
    values = [text for row in rows for text in map(words_of, row.values()) if is_value(text)]
    frame = Frame([*context, grid.title], have_decimal_commas(values))
    seen: set[DraftText] = set()
    for row in rows:
        if frames.is_caption(row, margin):
            found = list(sentences_of(row[min(row)], frame.context))
            frames.add_caption(frame, words_of(row[min(row)]))
        elif row is not rows[-1] and frames.is_header(row, margin, frame):
            is_doubtful = frames.may_be_amounts(row, margin)
            found = list(
                _cells(row, margin, replace(frame)) if is_doubtful else _figures_among(row, frame)
            )
            frames.add_heads(frame, row, margin)
        else:
            found = list(_side_by_side(row, margin, frame))
        yield from (each for each in found if each.words not in seen)
        seen.update(row.values())


def _column_of_labels(rows: Sequence[Row]) -> int:
    """The first that has words in most rows of numbers. It need not be the first of all."""
    worded: Counter[int] = Counter()
    numbered = 0
    for row in rows:
        texts = {at: words_of(cell) for at, cell in row.items()}
        named = [at for at, text in texts.items() if YEAR.fullmatch(text) or not is_value(text)]
        if len(named) < len(row):
            numbered += 1
            worded.update(named)
    first = min((min(row) for row in rows), default=0)
    return min((at for at, count in worded.items() if 2 * count > numbered), default=first)


def _figures_among(row: Row, frame: Frame) -> Iterator[DraftAssertion]:
    """A head or a label is no claim, unless it has a figure of its own."""
    for cell in dict.fromkeys(row.values()):
        if amounts_in(words_of(cell)) and not units.is_unit(words_of(cell)):
            yield from sentences_of(cell, frame.context)


def _side_by_side(row: Row, margin: int, frame: Frame) -> Iterator[DraftAssertion]:
    """Words between an empty column and a number are the label of another table."""
    valued = {at for at, cell in row.items() if is_value(words_of(cell))}
    first, last = min(valued, default=0), max(valued, default=0)
    parts: dict[int, Row] = {}
    start = margin
    for at, cell in row.items():
        is_apart = first < at < last and at - 1 not in row and at not in valued
        if is_apart and _WORD.search(cell.text) and not periods_in(frame.heads.get(at, "")):
            start = at
        parts.setdefault(start, {})[at] = cell
    for start, part in parts.items():
        beside = replace(frame, corner=frame.heads.get(start, frame.corner), section="", line="")
        yield from _cells(part, start, frame if start == margin else beside)


def _cells(row: Row, margin: int, frame: Frame) -> Iterator[DraftAssertion]:
    texts = _rejoined(row, frame)
    labels = _labels({at: row[at] for at in texts}, margin, frame)
    yield from _figures_among(labels, frame)
    said = [_without_figures(words_of(cell)) for cell in labels.values()]
    names = [_in_full(name.replace("_", " "), frame) for name in dict.fromkeys(said)]
    if names and not any(map(_OF_THE_LINE_ABOVE.fullmatch, said)):
        frame.line = names[0]
    columns = {row[at]: at for at in reversed(texts) if at not in labels}
    for cell, at in reversed(columns.items()):
        own = (*names, frame.heads.get(at, ""))
        name = ", ".join(filter(None, map(units.without_unit, own)))
        value = texts[at]
        if is_value(value):
            frame.has_values = True
            value = units.with_unit(plain(value, frame.has_decimal_commas), own, frame.captions)
            is_change = _CHANGE.search(own[-1]) or any(map(_ENDS_IN_CHANGE.search, names))
            if is_change and re.match(r"\$?\d", value):
                value = f"+{value}"
        elif not re.search(r"\w", value):
            continue
        elif value.endswith("."):
            yield from sentences_of(cell, (*frame.context, name))
            continue
        lead = f"{name}: " if name else ""
        yield DraftAssertion(
            words=cell,
            start=0,
            end=len(cell.text),
            sentence=lead + value,
            context=frame.context,
            value_at=len(lead),
            is_number=_is_meant_as_number(words_of(cell), head=own[-1]),
        )


def _is_meant_as_number(text: str, head: str) -> bool:
    """Under a period, so is what we cannot read as one, such as "Rs 5" or "½"."""
    has_numeral = any(map(str.isnumeric, without(periods_in(text), text)))
    return is_value(text) or (has_numeral and bool(periods_in(head)))


def _rejoined(row: Row, frame: Frame) -> dict[int, str]:
    """A table copied from a filing has the ")" or "%" after a number in a cell of its own."""
    texts = {at: words_of(cell) for at, cell in row.items()}
    for at, text in list(texts.items()):
        has_own_head = frame.heads.get(at) not in (None, frame.heads.get(at - 1))
        if text in (")", "%", ")%", "%)") and is_value(texts.get(at - 1, "")) and not has_own_head:
            texts[at - 1] += texts.pop(at)
    return texts


def _without_figures(label: str) -> str:
    """They are claims of their own, as in "Dividends ($0.01 per share)"."""
    if units.is_unit(label) or not amounts_in(label):
        return label
    label = re.sub(r" ?\([^()]*\)", lambda aside: "" if amounts_in(aside[0]) else aside[0], label)
    first = next(iter(amounts_in(label)), None)
    return label[: first.start].strip() if first else label


def _in_full(label: str, frame: Frame) -> str:
    """ "% growth" is of the line above it, and "Diluted" or a balance of its section."""
    if _OF_THE_LINE_ABOVE.fullmatch(label) and frame.line:
        words = label if " of " in label else label.replace("%", "").strip(" ()").lower()
        rate = " (%)" if "%" in label else ""
        return f"{units.without_unit(frame.line)} {words}{rate}"
    if _OF_ITS_SECTION.fullmatch(label):
        return f"{label} {frame.section.rstrip(':')}".strip()
    is_balance = metrics.of_label(label, measures=[metrics.Measure.BALANCE])
    return f"Change in {label}" if is_balance and _OF_CHANGES.search(frame.section) else label


def _labels(row: Row, margin: int, frame: Frame) -> Row:
    """Its label, other words before its first number, and any cell of only a period or unit."""
    labels: Row = {}
    is_leading = True
    for at, cell in row.items():
        text = words_of(cell)
        is_dated = at == margin or re.search(r"(?i)\b(?:year|fy|period)$", frame.heads.get(at, ""))
        is_year = bool(is_dated and YEAR.fullmatch(text) and len(row) > 1)
        is_leading &= is_year or not is_value(text)
        is_under_period = bool(periods_in(frame.heads.get(at, "")))  # "n/a", in place of a number
        is_name = is_leading and not is_under_period and not amounts_in(text)
        is_name |= at == margin and not is_value(text)
        if is_year or is_name or units.is_unit(text) or _is_period(text):
            labels[at] = cell
    return labels


def _is_period(text: str) -> bool:
    whole = [(mention.start, mention.end) for mention in periods_in(text)] == [(0, len(text))]
    return whole and not is_value(text)
