"""Reads each number in a table as a sentence of its row, its column and its unit."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from tieout.checking.drafts import units
from tieout.checking.drafts.models import DraftAssertion, DraftGrid, DraftText
from tieout.checking.drafts.prose import sentences_of
from tieout.core import metrics
from tieout.core.amounts.cells import read_cell
from tieout.core.amounts.prose import amounts_in
from tieout.core.periods.mentions import periods_in

_Row = dict[int, DraftText]
"""Its cells that are not empty, by column."""

_YEAR = re.compile(r"(?:199|20[0-4])\d")
_NUMERIC = re.compile(r"=.+|[^a-zA-Z\d]*\d[^a-zA-Z]*(?:[eE][-+]?\d+|[a-zA-Z/]{1,4}\)?)?")
_CHANGE = re.compile(r"(?i)\b(?:yoy|y/y|qoq|q/q|change|chg|growth)\b")
_HEADS_LABELS = re.compile(
    r"(?i)\b(?:years?|fy|fiscal|periods?|ended|metrics?|measures?|items?|line|kpis?|name|label"
    r"|description|category|segment|statements?|sheet|summary|results|financials|figures|actuals)\b"
)
_CAPTIONS_RECALLED = 4


def is_value(text: str) -> bool:
    """One number, or what is meant as one. A bare year may be; "3Q24" and a date are not."""
    if units.is_unit(text):  # "$000"
        return False
    if _YEAR.fullmatch(text) or read_cell(text):
        return True
    return bool(_NUMERIC.fullmatch(text)) and (text[0] == "=" or not periods_in(text))


@dataclass
class _Frame:
    """What stands above a row."""

    titles: list[str]
    section: str = ""
    corner: str = ""
    heads: dict[int, str] = field(default_factory=dict)
    has_values: bool = False
    """Whether any have come since the heads."""

    @property
    def context(self) -> tuple[str, ...]:
        return tuple(filter(None, (*self.titles, self.section)))


def assertions_in(grid: DraftGrid, context: Sequence[str]) -> Iterator[DraftAssertion]:
    placed = ({at: cell for at, cell in enumerate(row) if cell.text.strip()} for row in grid.rows)
    rows = [row for row in placed if row]
    margin = _column_of_labels(rows)
    frame = _Frame([*context, grid.title])
    seen: set[DraftText] = set()
    for row in rows:
        if _is_caption(row, margin):
            found = list(sentences_of(row[min(row)], frame.context))
            _add_caption(frame, _words(row[min(row)]))
        elif row is not rows[-1] and _is_header(row, margin, frame):
            is_doubtful = _may_be_amounts(row, margin)
            found = list(
                _cells(row, margin, replace(frame)) if is_doubtful else _figures_among(row, frame)
            )
            _add_heads(frame, row, margin)
        else:
            found = list(_cells(row, margin, frame))
        yield from (each for each in found if each.words not in seen)
        seen.update(row.values())


def _words(cell: DraftText) -> str:
    return " ".join(cell.text.split())


def _column_of_labels(rows: Sequence[_Row]) -> int:
    """The first that has words in most rows of numbers. It need not be the first of all."""
    worded: Counter[int] = Counter()
    numbered = 0
    for row in rows:
        texts = {at: _words(cell) for at, cell in row.items()}
        named = [at for at, text in texts.items() if _YEAR.fullmatch(text) or not is_value(text)]
        if len(named) < len(row):
            numbered += 1
            worded.update(named)
    first = min((min(row) for row in rows), default=0)
    return min((at for at, count in worded.items() if 2 * count > numbered), default=first)


def _is_caption(row: _Row, margin: int) -> bool:
    is_alone = min(row) <= margin and len(set(row.values())) == 1
    return is_alone and not is_value(_words(row[min(row)]))


def _add_caption(frame: _Frame, caption: str) -> None:
    if frame.heads or frame.has_values:
        frame.section = caption
    else:
        frame.titles = [*frame.titles[-_CAPTIONS_RECALLED:], caption]


def _is_header(row: _Row, margin: int, frame: _Frame) -> bool:
    corner = _words(row[margin]) if margin in row else ""
    heads = [_words(cell) for at, cell in row.items() if at != margin]
    numbers = [text for text in heads if is_value(text)]
    if not all(map(_YEAR.fullmatch, numbers)) or (is_value(corner) and not heads):
        return False
    if numbers:  # "Capex, 2010, 1995" is no row of years.
        is_first = not frame.heads and not frame.has_values
        label = units.without_unit(corner)
        is_counted = label.endswith("s") or label != corner  # "Stores", "Backlog ($m)"
        may_head = is_first and (not is_counted or not _may_be_amounts(row, margin))
        return (_is_run(numbers) or may_head or not label) and not metrics.mentions(corner)
    if not frame.has_values:
        return not any(map(amounts_in, heads)) or not frame.heads
    return any(periods_in(text) and not amounts_in(text) for text in heads)


def _is_run(numbers: Sequence[str]) -> bool:
    years = sorted(set(map(int, numbers)))
    return len(years) > 1 and years[-1] - years[0] == len(years) - 1


def _may_be_amounts(row: _Row, margin: int) -> bool:
    """ "Acme, 2010" heads a table and "Fleet, 2010" does not, so such a number is also reported."""
    label = units.without_unit(_words(row[margin])) if margin in row else ""
    heads = [_words(cell) for at, cell in row.items() if at != margin]
    are_years = all(map(_YEAR.fullmatch, heads))
    return bool(label) and are_years and not _is_run(heads) and not _HEADS_LABELS.search(label)


def _add_heads(frame: _Frame, row: _Row, margin: int) -> None:
    """Heads in two rows are read together. After values, they begin another table."""
    corner = _words(row[margin]) if margin in row else ""
    is_stacked = not frame.has_values and (not corner or frame.corner in ("", corner))
    above = frame.heads if is_stacked else {}
    heads = {at: _words(cell) for at, cell in row.items() if at != margin}
    frame.heads = above | {
        at: " ".join(dict.fromkeys(filter(None, (above.get(at), head))))
        for at, head in heads.items()
    }
    frame.corner = corner or (frame.corner if is_stacked else "")
    frame.has_values = False


def _figures_among(row: _Row, frame: _Frame) -> Iterator[DraftAssertion]:
    """A head or a label is no claim, unless it has a figure of its own."""
    for cell in dict.fromkeys(row.values()):
        if amounts_in(_words(cell)) and not units.is_unit(_words(cell)):
            yield from sentences_of(cell, frame.context)


def _cells(row: _Row, margin: int, frame: _Frame) -> Iterator[DraftAssertion]:
    labels = _labels(row, margin, frame)
    yield from _figures_among(labels, frame)
    said = [text for text in map(_words, labels.values()) if not amounts_in(text)]
    names = list(dict.fromkeys(said))
    columns = {cell: at for at, cell in reversed(row.items()) if at not in labels}
    for cell, at in reversed(columns.items()):
        own = (*names, frame.heads.get(at, ""))
        name = ", ".join(filter(None, map(units.without_unit, own)))
        value = _words(cell)
        if is_value(value):
            frame.has_values = True
            value = units.with_unit(value, own, (frame.corner, *reversed(frame.context)))
            if _CHANGE.search(own[-1]) and re.match(r"\$?\d", value):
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
        )


def _labels(row: _Row, margin: int, frame: _Frame) -> _Row:
    """Its label, other words before its first number, and any cell of only a period or unit."""
    labels: _Row = {}
    is_leading = True
    for at, cell in row.items():
        text = _words(cell)
        is_dated = at == margin or re.search(r"(?i)\b(?:year|fy|period)$", frame.heads.get(at, ""))
        is_year = bool(is_dated and _YEAR.fullmatch(text) and len(row) > 1)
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
