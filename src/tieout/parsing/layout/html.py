"""Reads HTML into lines in one streaming pass of lxml. No tree is built.

Every element of a filing passes through `_Reader.start` and `end`, so they do little: what an
element means is worked out once for each distinct tag and style, and kept as a `_Role`.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from lxml import etree

from tieout.parsing import limits
from tieout.parsing.layout import plaintext
from tieout.parsing.layout.lines import Line, Look, clean
from tieout.parsing.layout.styles import Style, style_of, with_older_attributes
from tieout.parsing.layout.text_runs import Run, line_of
from tieout.parsing.limits import Budget
from tieout.parsing.tables import rows
from tieout.parsing.tables.grid import CellGrid
from tieout.parsing.xbrl.inline import RESOURCES, Instance, TaggedNumber

_Attributes = Mapping[str, str]
_Roles = defaultdict[str, dict[str, "_Role"]]
"""By tag, and then by style."""
_Enter = Callable[["_Reader", _Attributes], None]
_Leave = Callable[["_Reader"], None]
_NO_ATTRIBUTES: _Attributes = {}
_CHUNK = 2**17
_LONG = 1_000
_TAG = re.compile(rb"<[/a-zA-Z]")
_DEEPEST = limits.NESTING.most
_HARD_SPACE = 2.5
"""In points."""
# Rows that only set widths and gaps hold a tenth of a modern filing's elements.
_SPACING_ROW = re.compile(
    rb'<tr(?: style="height:[\d.]++pt")?+>'
    rb'(?:<td(?: colspan="\d++")?+(?: style="[^"]*+")?+(?:/>|></td>))++</tr>'
)


def read(markup: str, instance: Instance, budget: Budget, table: int = 0) -> list[Line]:
    """A document's visible text. Its XBRL goes into `instance`; tables count on from `table`."""
    budget.spend(limits.TAGS, markup.count("<"))
    reader: Any = _Reader(instance, budget, table)  # lxml's stubs ask for optional callbacks
    parser = etree.HTMLParser(target=reader, encoding="utf-8", huge_tree=True, no_network=True)
    untagged = 0
    for start in range(0, len(markup), _CHUNK):
        chunk = markup[start : start + _CHUNK].encode()
        untagged = 0 if _TAG.search(chunk) else untagged + _CHUNK  # lxml holds it all back
        limits.UNTAGGED_CHARACTERS.check(untagged)
        parser.feed(_SPACING_ROW.sub(b"<tr></tr>", chunk))
        reader.charge_budget()
    lines: list[Line] = parser.close()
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
    enter: _Enter | None = None
    leave: _Leave | None = None


class _Reader:
    def __init__(self, instance: Instance, budget: Budget, table_count: int) -> None:
        self._pending: list[str] = []
        self.data = self._pending.append  # lxml's callback for text, with no Python frame
        self._pieces: list[str] = []
        """The text of the line being read. `_runs` has the places where its look changes."""
        self._runs: list[Run] = []
        self._raised = ""
        """The superscript that the line so far ends in."""
        self._blanks = 0
        """The hard spaces that stand before the first words of a table's row."""
        self._is_row_empty = False
        self._numbers: list[TaggedNumber] = []
        self._captures: list[tuple[_Attributes, list[str]]] = []
        """The open elements whose text is wanted as it stands."""
        self._grid = CellGrid()
        """The table being read. The document is the outermost."""
        self._outer_grids: list[CellGrid] = []
        self._table_count = table_count
        self._page = 0
        self._instance = instance
        self._budget = budget
        self._characters = self._tagged = self._run_count = self._cells = 0
        """Read since the budget was last charged, which is too slow to do for each."""
        self._roles: dict[tuple[Look, bool, bool], _Roles] = defaultdict(lambda: defaultdict(dict))
        self._role = _Role("", style_of("", ""), Look(), False, False, False, defaultdict(dict))
        self._parents: list[_Role] = []

    def start(self, tag: str, attributes: _Attributes) -> None:
        if attributes:
            css = attributes.get("style", "")
            if "align" in attributes or "size" in attributes:
                css = with_older_attributes(tag, css, attributes)
        else:
            attributes, css = _NO_ATTRIBUTES, ""
        parent = self._role
        try:
            role = parent.children[tag][css]
        except KeyError:
            role = parent.children[tag][css] = self._cast(tag, css)
        if self._pending:
            self._take_text()
        if role.is_block and self._pieces:
            self._end_line()
        self._parents.append(parent)
        if len(self._parents) > _DEEPEST:
            limits.NESTING.check(len(self._parents))
        self._role = role
        if role.enter:
            role.enter(self, attributes)

    def end(self, tag: str) -> None:
        role = self._role
        if self._pending:
            self._take_text()
        if role.is_block and self._pieces:
            self._end_line()
        if role.leave:
            role.leave(self)
        self._role = self._parents.pop()

    def close(self) -> list[Line]:
        if self._pieces:
            self._end_line()
        self.charge_budget()
        # lxml keeps its target until the collector runs, so the lines are not left with it.
        grid, self._grid = self._grid, CellGrid()
        return grid.lines()

    def charge_budget(self) -> None:
        self._budget.spend(limits.CHARACTERS, self._characters)
        self._budget.spend(limits.TAGGED_CHARACTERS, self._tagged)
        self._budget.spend(limits.RUNS, self._run_count)
        self._budget.spend(limits.CELLS, self._cells)
        self._characters = self._tagged = self._run_count = self._cells = 0
        limits.RUNS.check(len(self._pending))
        limits.UNTAGGED_CHARACTERS.check(sum(map(len, self._pending)))
        limits.FACTS.check(len(self._instance.numbers))

    def _cast(self, tag: str, css: str) -> _Role:
        self._budget.spend(limits.STYLES, 1)
        parent, style, name = self._role, style_of(tag, css), tag.rpartition(":")[2]
        look = style.applied_to(parent.look)
        hidden = parent.is_hidden or style.is_hidden
        raised = not style.is_block and (parent.is_raised or style.is_raised)
        children = self._roles[look, hidden, raised]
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
            role.enter = _Reader._add_space
            role.leave = _Reader._add_space if style.is_boxed else None
        elif name == "li":
            role.enter = _Reader._add_bullet
        return role

    def _take_text(self) -> None:
        text, role = "".join(self._pending), self._role
        self._pending.clear()
        self._run_count += 1
        if self._captures:
            self._captures[-1][1].append(text)
        if role.is_hidden:
            return
        if text.isspace():
            if self._pieces:
                self._pieces.append(text)
            elif self._is_row_empty:
                self._blanks += text.count("\xa0")
            return
        self._characters += len(text)
        if role.is_raised:
            if text[:1].isdigit():
                text = f" {text}"  # a footnote mark must not become a digit of the figure before it
            self._raised += text
        else:
            self._raised = ""
        if not self._runs or self._runs[-1][1] != role.look:
            self._runs.append((len(self._pieces), role.look))
        self._pieces.append(text)

    def _end_line(self) -> None:
        if self._characters > _CHUNK:
            self.charge_budget()  # before the work of cleaning it
        if text := clean("".join(self._pieces)):
            self._cells += 1
            if len(self._runs) == 1:
                line = Line(text, self._runs[0][1], self._page)
            else:
                line = line_of(text, self._pieces, self._runs, self._page)
            if self._numbers:
                line.numbers = tuple(self._numbers)
                self._numbers.clear()
            if self._is_row_empty:
                line.indent, self._is_row_empty = self._indent(), False
            if self._raised:
                line.raised, self._raised = clean(self._raised), ""
            self._grid.add(line)
        self._pieces.clear()
        self._runs.clear()

    def _indent(self) -> int:
        """Of the line being read, from the edge of its cell."""
        first = self._pieces[0]
        points = _HARD_SPACE * (self._blanks + first.count("\xa0", 0, -len(first.lstrip())))
        role, depth = self._role, len(self._parents)
        while depth and role.name != "tr":
            points += role.style.indent
            depth -= 1
            role = self._parents[depth]
        return round(points)

    def _add_space(self, _: object = None) -> None:
        self.data(" ")

    def _add_bullet(self, _: _Attributes) -> None:
        self.data("• ")

    def _turn_page(self, _: object = None) -> None:
        if self._role.name != "hr" or not self._outer_grids:
            self._page += 1

    def _open_table(self, _: _Attributes) -> None:
        self._page += self._role.style.breaks_before
        self._outer_grids.append(self._grid)
        self._grid = CellGrid()

    def _close_table(self) -> None:
        grid, self._grid = self._grid, self._outer_grids.pop()
        self._is_row_empty = False
        self._table_count += 1
        self.charge_budget()
        limits.ROW_CELLS.check(max(map(len, grid.rows)))
        lines = rows.lay_out(grid.rows, self._table_count)
        self._cells += len(lines) if self._outer_grids else 0
        self._grid.extend(lines)
        self._page += self._role.style.breaks_after

    def _open_row(self, _: _Attributes) -> None:
        self._page += self._role.style.breaks_before
        self._run_count += 1
        self._grid.open_row()
        self._is_row_empty, self._blanks = True, 0

    def _open_cell(self, attributes: _Attributes) -> None:
        self._cells += self._grid.open_cell(attributes)

    def _capture(self, attributes: _Attributes) -> None:
        self._captures.append((attributes, []))

    def _captured(self) -> tuple[_Attributes, str]:
        attributes, pieces = self._captures.pop()
        text = "".join(pieces)
        self._tagged += len(text)
        if len(text) > _LONG:
            limits.CHARACTERS.check(len(text))
            self.charge_budget()
        if self._captures:
            self._captures[-1][1].append(text)
        return attributes, text

    def _open_preformatted(self, attributes: _Attributes) -> None:
        self._capture(attributes)
        self._open_table(attributes)

    def _close_preformatted(self) -> None:
        self._grid = self._outer_grids.pop()  # its text is read again, with its spacing
        self.charge_budget()
        lines = plaintext.read(self._captured()[1], self._budget, self._page, self._table_count)
        self._grid.extend(lines)
        self._page = lines[-1].page if lines else self._page
        self._table_count = max([self._table_count, *(line.table or 0 for line in lines)])

    def _close_number(self) -> None:
        attributes, text = self._captured()
        number = TaggedNumber(attributes, clean(text))
        self._instance.numbers.append(number)
        if not self._role.is_hidden:
            self._numbers.append(number)

    def _close_text(self) -> None:
        attributes, text = self._captured()
        prefix, _, concept = attributes.get("name", "").partition(":")
        if prefix == "dei":
            self._instance.cover.setdefault(concept, []).append(clean(text))

    def _close_resource(self) -> None:
        attributes, pieces = self._captures.pop()
        self._instance.define(self._role.name, attributes, "".join(pieces))


_XBRL_ACTIONS = {
    "nonfraction": _Reader._close_number,
    "nonnumeric": _Reader._close_text,
    **dict.fromkeys(RESOURCES, _Reader._close_resource),
}
_LAYOUT_ACTIONS: dict[str, tuple[_Enter, _Leave | None]] = {
    "table": (_Reader._open_table, _Reader._close_table),
    "tr": (_Reader._open_row, None),
    "td": (_Reader._open_cell, None),
    "th": (_Reader._open_cell, None),
    "pre": (_Reader._open_preformatted, _Reader._close_preformatted),
}
