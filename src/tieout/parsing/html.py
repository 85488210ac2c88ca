"""Reads HTML into lines in one streaming pass of lxml. No tree is built.

Every element of a filing passes through `_Reader.start` and `end`, so they do little: what an
element means is worked out once for each distinct tag and style, and kept as a `_Role`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from lxml import etree

from tieout.parsing import plaintext, tables
from tieout.parsing.errors import MAX_NESTING, UnreadableFilingError
from tieout.parsing.lines import Line, Look, clean
from tieout.parsing.runs import Run, line_of
from tieout.parsing.styles import Style, style_of
from tieout.parsing.xbrl import RESOURCES, Instance, TaggedNumber

_Attributes = Mapping[str, str]
_Roles = dict[tuple[str, str | None, str | None], "_Role"]
_NO_ATTRIBUTES: _Attributes = {}


def read(markup: str, instance: Instance, table: int = 0) -> list[Line]:
    """The visible text of a document. Its XBRL goes into `instance`; tables count on from `table`."""
    reader = _Reader(instance, table)
    parser = etree.HTMLParser(target=reader, encoding="utf-8", huge_tree=True, no_network=True)
    lines: list[Line] = etree.fromstring(markup.encode(), parser)
    return lines


@dataclass(slots=True)
class _Role:
    """What an element does, given the look of its parent."""

    name: str
    style: Style
    look: Look
    is_block: bool
    is_hidden: bool
    is_raised: bool
    children: _Roles
    enter: Callable[["_Reader", _Attributes], None] | None = None
    leave: Callable[["_Reader"], None] | None = None


class _Reader:
    def __init__(self, instance: Instance, table_count: int) -> None:
        self._pieces: list[str] = []
        self.data = self._pieces.append  # lxml's callback for text, with no Python frame
        self._taken = 0
        self._runs: list[Run] = []
        self._lines: list[Line] = []
        """Where lines go now: the document, or the table cell being read."""
        self._page = 0
        self._instance = instance
        self._numbers: tuple[TaggedNumber, ...] = ()
        self._captures: list[tuple[_Attributes, int]] = []
        self._grids: list[tuple[tables.Grid, list[Line]]] = []
        self._table_count = table_count
        self._roles: dict[tuple[Look, bool, bool], _Roles] = {}
        self._role = _Role("", style_of("", None, None), Look(), False, False, False, {})
        self._parents: list[_Role] = []

    def start(self, tag: str, attributes: _Attributes) -> None:
        if attributes:
            get = attributes.get
            key = (tag, get("style"), get("align") or get("size"))
        else:
            attributes, key = _NO_ATTRIBUTES, (tag, None, None)
        parent = self._role
        role = parent.children.get(key) or self._cast(key)
        if len(self._pieces) != self._taken:
            self._end_run()
        if role.is_block and self._runs:
            self._end_line()
        self._parents.append(parent)
        if len(self._parents) > MAX_NESTING:
            raise UnreadableFilingError(
                f"Its HTML is nested more than {MAX_NESTING:,} deep, which no real filing is."
                " Download the filing again."
            )
        self._role = role
        if role.enter:
            role.enter(self, attributes)

    def end(self, tag: str) -> None:
        role = self._role
        if len(self._pieces) != self._taken:
            self._end_run()
        if role.is_block and self._runs:
            self._end_line()
        if role.leave:
            role.leave(self)
        self._role = self._parents.pop()

    def close(self) -> list[Line]:
        self._end_line()
        return self._lines

    def _cast(self, key: tuple[str, str | None, str | None]) -> _Role:
        parent, style, name = self._role, style_of(*key), key[0].rpartition(":")[2]
        look = style.applied_to(parent.look)
        hidden = parent.is_hidden or style.is_hidden
        raised = not style.is_block and (parent.is_raised or style.is_raised)
        children = self._roles.setdefault((look, hidden, raised), {})
        role = _Role(name, style, look, style.is_block and not hidden, hidden, raised, children)
        if name in _XBRL_ACTIONS:
            role.enter, role.leave = _Reader._capture, _XBRL_ACTIONS[name]
        elif hidden:
            pass
        elif name in _LAYOUT_ACTIONS:
            role.is_block = True
            role.enter, role.leave = _LAYOUT_ACTIONS[name]
        elif style.breaks_before:
            role.enter = _Reader._turn_page
        elif style.breaks_after:
            role.leave = _Reader._turn_page
        elif style.is_spaced:
            role.enter, role.leave = (
                _Reader._add_space,
                _Reader._add_space if style.is_boxed else None,
            )
        elif name == "li":
            role.enter = _Reader._add_bullet
        parent.children[key] = role
        return role

    def _end_run(self) -> None:
        role, pieces = self._role, self._pieces
        if not role.is_hidden:
            text = "".join(pieces[self._taken :])
            if self._runs or not text.isspace():
                # A footnote mark must not become a digit of the figure before it.
                is_mark = role.is_raised and text[:1].isdigit()
                self._runs.append((f" {text}" if is_mark else text, role.look))
        self._taken = len(pieces)

    def _end_line(self) -> None:
        if line := line_of(self._runs, self._page):
            line.numbers, self._numbers = self._numbers, ()
            self._lines.append(line)
        self._runs.clear()

    def _add_space(self, _: object = None) -> None:
        self.data(" ")

    def _turn_page(self, _: object = None) -> None:
        if self._role.name != "hr" or not self._grids:
            self._page += 1

    def _add_bullet(self, _: _Attributes) -> None:
        self.data("• ")

    def _open_table(self, _: _Attributes) -> None:
        self._page += self._role.style.breaks_before
        self._grids.append((tables.Grid(), self._lines))

    def _close_table(self) -> None:
        grid, self._lines = self._grids.pop()
        self._table_count += 1
        self._lines += tables.lay_out(grid.rows, self._table_count)
        self._page += self._role.style.breaks_after

    def _open_row(self, _: _Attributes) -> None:
        if self._grids:
            self._page += self._role.style.breaks_before
            self._grids[-1][0].add_row()

    def _open_cell(self, attributes: _Attributes) -> None:
        if self._grids:
            self._lines = self._grids[-1][0].add_cell(attributes)

    def _capture(self, attributes: _Attributes) -> None:
        self._captures.append((attributes, len(self._pieces)))

    def _open_preformatted(self, attributes: _Attributes) -> None:
        self._capture(attributes)
        self._grids.append((tables.Grid(), self._lines))
        self._lines = []  # its text is read again as it closes, with its spacing

    def _close_preformatted(self) -> None:
        _, start = self._captures.pop()
        _, self._lines = self._grids.pop()
        lines = plaintext.read("".join(self._pieces[start:]), self._page, self._table_count)
        self._lines += lines
        self._page = lines[-1].page if lines else self._page
        self._table_count = max([self._table_count, *(line.table or 0 for line in lines)])

    def _close_number(self) -> None:
        attributes, start = self._captures.pop()
        number = TaggedNumber(attributes, clean("".join(self._pieces[start:])))
        self._instance.numbers.append(number)
        if not self._role.is_hidden:
            self._numbers += (number,)

    def _close_text(self) -> None:
        attributes, start = self._captures.pop()
        prefix, _, concept = attributes.get("name", "").partition(":")
        if prefix == "dei":
            text = clean("".join(self._pieces[start:]))
            self._instance.cover.setdefault(concept, []).append(text)

    def _close_resource(self) -> None:
        attributes, start = self._captures.pop()
        self._instance.define(self._role.name, attributes, clean("".join(self._pieces[start:])))


_XBRL_ACTIONS = {
    "nonfraction": _Reader._close_number,
    "nonnumeric": _Reader._close_text,
    **dict.fromkeys(RESOURCES, _Reader._close_resource),
}
_LAYOUT_ACTIONS: dict[
    str, tuple[Callable[[_Reader, _Attributes], None], Callable[[_Reader], None] | None]
] = {
    "table": (_Reader._open_table, _Reader._close_table),
    "tr": (_Reader._open_row, None),
    "td": (_Reader._open_cell, None),
    "th": (_Reader._open_cell, None),
    "pre": (_Reader._open_preformatted, _Reader._close_preformatted),
}
