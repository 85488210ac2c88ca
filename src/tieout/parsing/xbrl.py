"""Inline XBRL: the contexts, units and tagged values of a filing's documents, made into facts."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from tieout.parsing.models import Fact
from tieout.parsing.transforms import to_number

RESOURCES = frozenset(
    "context identifier startdate enddate instant explicitmember typedmember"
    " unit measure unitnumerator".split()
)
"""The elements that define contexts and units, by their local names in lower case."""

_Context = tuple[date | None, date, tuple[tuple[str, str], ...]]


@dataclass(slots=True, eq=False)
class TaggedNumber:
    attributes: Mapping[str, str]
    text: str
    block_id: int | None = None
    cell: int | None = None


class Instance:
    """One for all of a filing's documents, since an exhibit may use the main one's contexts."""

    def __init__(self) -> None:
        self.numbers: list[TaggedNumber] = []
        self.cover: dict[str, list[str]] = {}
        """The text of each `dei` concept, by its name without the prefix."""
        self._contexts: dict[str, _Context] = {}
        self._units: dict[str, str] = {}
        self._parts: dict[str, str] = {}
        self._members: list[tuple[str, str]] = []
        self._measures: list[str] = []

    def define(self, name: str, attributes: Mapping[str, str], text: str) -> None:
        """Takes one of `RESOURCES` as it closes, so a context arrives after its parts."""
        if name == "context":
            self._define_context(attributes.get("id", ""))
        elif name.endswith("member"):
            self._members.append((attributes.get("dimension", ""), text))
        elif name == "measure":
            self._measures.append(text.rpartition(":")[2])
        elif name == "unitnumerator":
            self._measures.append("/")
        elif name == "unit":
            self._units[attributes.get("id", "")] = "*".join(self._measures).replace("*/*", "/")
            self._measures.clear()
        else:
            self._parts[name] = text

    def _define_context(self, context_id: str) -> None:
        parts, members = self._parts, self._members
        self._parts, self._members = {}, []
        try:
            start = date.fromisoformat(parts["startdate"][:10]) if "startdate" in parts else None
            end = date.fromisoformat((parts.get("enddate") or parts["instant"])[:10])
        except (KeyError, ValueError):
            return  # the facts that use it are skipped, with a warning
        self._contexts[context_id] = (start, end, tuple(sorted(members)))

    def facts(self) -> tuple[tuple[Fact, ...], list[str]]:
        """The facts, and a warning for each kind of fault that made one unreadable."""
        facts: list[Fact] = []
        faults: Counter[str] = Counter()
        for number in self.numbers:
            if number.text or not any(name.endswith(":nil") for name in number.attributes):
                try:
                    facts.append(self._fact(number))
                except ValueError as error:
                    faults[str(error)] += 1
        return tuple(facts), [f"XBRL facts skipped ({n}): {why}." for why, n in faults.items()]

    def _fact(self, number: TaggedNumber) -> Fact:
        get = number.attributes.get
        context, unit = (
            self._contexts.get(get("contextref", "")),
            self._units.get(get("unitref", "")),
        )
        concept = get("name", "")
        if context is None or unit is None or not concept.isprintable():
            raise ValueError("their period, unit or concept is not defined in the documents given")
        value = to_number(number.text, get("format", ""), get("scale", "0"))
        if value and get("sign") == "-":
            value = value.copy_negate()
        precision = get("decimals", "INF")
        decimals = int(precision) if precision[-1:].isdigit() and len(precision) < 4 else None
        return Fact(concept, value, unit, *context, decimals, number.block_id, number.cell)
