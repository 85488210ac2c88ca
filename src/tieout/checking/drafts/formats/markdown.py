"""Markdown and plain text. Code, comments and front matter are no part of the draft."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.utils import EnvType

from tieout.checking.drafts.formats import html, pasted
from tieout.checking.drafts.models import (
    DraftBlock,
    DraftGrid,
    DraftHeading,
    DraftParagraph,
    DraftText,
)
from tieout.errors import PermanentError

FOOTNOTE_PREFIX = "tieout-"
"""Of the footnotes in a marked-up draft, which are left out when it is checked again."""

_DEEPEST = 60
# People indent plain text, and do not mean it as code.
_PARSER = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable("table").disable("code")
_FRONT_MATTER = re.compile(r"\A---\n(?:\w[\w-]*:.*\n(?:[ -].*\n)*)+---$", re.MULTILINE)
_OWN_FOOTNOTE = re.compile(rf"^\[\^{FOOTNOTE_PREFIX}\d+\]:.*", re.MULTILINE)
_FOOTNOTE = re.compile(r"^\[\^[\w-]+\]:", re.MULTILINE)
_NOT_WORDS = re.compile(
    r" ?(?<![$€£¥])\[\d{1,3}(?:, ?\d{1,3})*\](?!%)"  # a citation; "$[130]" is a figure to confirm
    r"|\[\^[\w-]+\]|~~[^~\n]+~~|https?://[^\s>]*[^\s>.,]|[\u200b\ufeff\xad]|\*\*+"
)

_TO_CONFIRM = re.compile(r"\[([\d,.]+)\]")


def blocks_in(text: str) -> tuple[DraftBlock, ...]:
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    text = _FRONT_MATTER.sub(lambda matter: "\n" * matter[0].count("\n"), text)
    text = _FOOTNOTE.sub("-", _OWN_FOOTNOTE.sub("", text))
    return tuple(_Reader(text).blocks())


class _Reader:
    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self._references: EnvType = {}
        self._tokens = _PARSER.parse(text, self._references)

    def blocks(self) -> Iterator[DraftBlock]:
        open_items = 0
        for at, token in enumerate(self._tokens):
            if token.level >= _DEEPEST - 1:  # The parser drops what is deeper.
                raise PermanentError(f"The draft is nested {_DEEPEST} deep. Flatten its lists.")
            first, last = token.map or (0, 0)
            match token.type:
                case "list_item_open" | "list_item_close":
                    open_items += token.nesting
                case "heading_open" if last - first <= 2:
                    words = self._words(self._tokens[at + 1].content, first + 1)
                    yield DraftHeading(words, int(token.tag[1]))
                case "paragraph_open" | "heading_open":  # A rule under a paragraph is only a rule.
                    yield from self._prose(self._tokens[at + 1].content, first + 1, open_items > 0)
                case "table_open":
                    yield self._grid(at)
                case "html_block":
                    yield from html.blocks_in(token.content, first_line=first + 1)
                case "fence" if token.markup not in self._lines[last - 1]:  # Never closed.
                    yield from self._prose(token.content, first + 2, is_item=False)

    def _prose(self, content: str, line: int, is_item: bool) -> Iterator[DraftBlock]:
        for start, lines, rows in pasted.parts_of(content.split("\n")):
            if rows:
                numbered = enumerate(rows, line + start)
                yield DraftGrid(tuple(self._row(cells, number) for number, cells in numbered))
            else:
                yield DraftParagraph(self._words("\n".join(lines), line + start), is_item)

    def _grid(self, at: int) -> DraftGrid:
        """From its lines, since the parser drops the cells of a row that is wider than its head."""
        following = (self._tokens[each] for each in range(at, len(self._tokens)))
        inside = takewhile(lambda token: token.type != "table_close", following)
        lines = [token.map[0] for token in inside if token.type == "tr_open" and token.map]
        cells = (pasted.barred(self._lines[line].lstrip("> \t")) for line in lines)
        return DraftGrid(tuple(map(self._row, cells, (line + 1 for line in lines))))

    def _row(self, cells: Sequence[str], line: int) -> tuple[DraftText, ...]:
        return tuple(self._words(cell, line) for cell in cells)

    def _words(self, markup: str, line: int) -> DraftText:
        [inline] = _PARSER.parseInline(markup, self._references)
        text = _NOT_WORDS.sub("", "".join(map(_text_of, inline.children or ())))
        text = _TO_CONFIRM.sub(r"\1", text)
        return DraftText("\n".join(" ".join(each.split()) for each in text.split("\n")), line)


def _text_of(token: Token) -> str:
    if token.type.endswith("break"):
        return "\n"
    if token.type == "html_inline":
        is_gap = re.match(r"(?i)<(?:br|sup)\b", token.content)
        return "\n" * token.content.count("\n") or (" " if is_gap else "")
    return token.content
