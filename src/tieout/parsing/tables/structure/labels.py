"""Row labels: their footnote marks, the lines that they wrap over, and which lie under which."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from tieout.parsing.models import Block

_MARK = r"\(\s?(?:\d\d?|[a-zA-Z]|[ivx]{2,4})\s?\)|\[\d\d?\]|[*†‡§]+|[¹²³⁴⁵⁶⁷⁸⁹⁰]+"
_LAST_MARK = re.compile(rf"(?<=\S)[ ,]*(?<!401)({_MARK})(?=:?$)")
_ENDS_A_MARK = frozenset(")]*†‡§:¹²³⁴⁵⁶⁷⁸⁹⁰")
_RAISED_MARK = re.compile(r"\d\d?|[a-zA-Z]\b|[*†‡§]+")
_IS_RAISED_MARK = re.compile(r"(?:[(\[ ,]*(?:\d\d?|[a-zA-Z]|[*†‡§]+)(?:[)\] ,:]+|$)){1,6}")
_TOTAL = re.compile(r"\b(?:sub-?)?totals?\b", re.I)
_UNFINISHED = re.compile(r"(?:,|\b(?:the|of|and|or|to|in|for|by|from|on|with|before))$")
_SAME_INDENT = 2


@dataclass(slots=True, eq=False)
class Label:
    block: Block
    text: str
    marks: tuple[str, ...]
    indent: int
    wrapped: tuple[int, ...] = ()
    """The blocks above that hold its first lines."""
    parent: int | None = None
    path: tuple[str, ...] = ()
    says_total: bool = field(init=False)

    def __post_init__(self) -> None:
        lower = self.text.lower()
        self.says_total = "total" in lower and _TOTAL.search(lower) is not None


@lru_cache(maxsize=4096)
def without_marks(text: str, raised: str = "") -> tuple[str, tuple[str, ...]]:
    """`Revenue (1)(2)` is `Revenue`, with the marks `1` and `2`."""
    marks: list[str] = []
    if raised and raised != text and text.endswith(raised) and _IS_RAISED_MARK.fullmatch(raised):
        text, marks = text.removesuffix(raised).rstrip(), _RAISED_MARK.findall(raised)
    while text[-1:] in _ENDS_A_MARK and (mark := _LAST_MARK.search(text, max(0, len(text) - 10))):
        marks.insert(0, mark[1].strip("()[] "))
        text = text[: mark.start()] + text[mark.end() :]
    return text, tuple(marks)


def labels_of(rows: Sequence[Block]) -> list[Label]:
    return list(_unwrapped(rows))


def _unwrapped(rows: Sequence[Block]) -> Iterator[Label]:
    begun: list[Block] = []
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        if not row.cells and following and _runs_on(row.label, following.label):
            begun.append(row)
            continue
        whole = " ".join([*(block.label for block in begun), row.label]) if begun else row.label
        text, marks = without_marks(whole, row.raised)
        indent = (begun[0] if begun else row).indent
        yield Label(row, text, marks, indent, wrapped=tuple([block.id for block in begun]))
        begun = []


def _runs_on(line: str, following: str) -> bool:
    if not following or line.endswith(":"):
        return False
    return following.partition(" ")[0].islower() or _UNFINISHED.search(line[-8:]) is not None


def nest(labels: Sequence[Label], first_parts: dict[int, int]) -> None:
    """Sets each label's parent. `first_parts` has, for each total that foots, its first row."""
    above: list[int] = []
    # Some set the parts of a sum in, and name the sum below them, level with the row above.
    set_in = {
        first
        for total, first in first_parts.items()
        if labels[first].indent > labels[total].indent + _SAME_INDENT
        if labels[total].text and not labels[total].says_total
    }
    for index, label in enumerate(labels):
        is_total = index in first_parts or label.says_total
        if index in set_in and above and labels[above[-1]].block.cells:
            above.pop()
        while above and not _holds(labels, above[-1], index, first_parts.get(index)):
            above.pop()
        if above:
            parent = labels[above[-1]]
            label.parent, label.path = above[-1], (*parent.path, parent.text.rstrip(":"))
        is_note = not label.block.cells and label.text[:1] == "("
        if not (is_total or is_note):
            above.append(index)
        elif is_total and above and _closes(labels, above[-1], index, first_parts.get(index)):
            above.pop()


def _holds(labels: Sequence[Label], outer: int, inner: int, first_part: int | None) -> bool:
    parent, label = labels[outer], labels[inner]
    if first_part is not None and first_part <= outer:
        return False
    if parent.block.cells:
        is_indented = label.indent > parent.indent + _SAME_INDENT
        return is_indented and bool(parent.text) and not label.says_total
    if not label.text or label.indent > parent.indent + _SAME_INDENT:
        return True
    # A heading holds the rows that are level with it only if it indents none of its own.
    first = labels[outer + 1]
    if first.indent > parent.indent + _SAME_INDENT:
        return label.says_total and _names(label, parent)
    if not label.block.cells:
        return inner == outer + 1 or (not first.block.cells and _is_alike(label, first, parent))
    return label.indent >= min(parent.indent, first.indent) - _SAME_INDENT


def _closes(labels: Sequence[Label], outer: int, total: int, first_part: int | None) -> bool:
    """A total of all the rows under a heading ends that heading."""
    heading, label = labels[outer], labels[total]
    is_level = label.indent <= heading.indent + _SAME_INDENT
    is_of_all = first_part in (None, outer + 1) and label.says_total
    return _names(label, heading) or (is_level and is_of_all)


def _names(total: Label, heading: Label) -> bool:
    return total.text.lower().endswith(f"total {heading.text.lower().rstrip(':')}")


def _is_alike(label: Label, sibling: Label, parent: Label) -> bool:
    """Under `ASSETS`, `Current assets:` and `Other assets:` are set one way, and it another."""

    def look(each: Label) -> tuple[bool, bool]:
        return each.text.isupper(), each.text.endswith(":")

    return look(label) == look(sibling) != look(parent)
