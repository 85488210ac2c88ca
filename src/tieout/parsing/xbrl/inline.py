"""Inline XBRL: the contexts, units and tagged values of a filing's documents, made into facts."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from tieout.parsing.models import Fact
from tieout.parsing.xbrl.transforms import to_number

RESOURCES = frozenset(
    (
        "context",
        "startdate",
        "enddate",
        "instant",
        "explicitmember",
        "typedmember",
        "unit",
        "measure",
        "unitnumerator",
    )
)
"""The elements that define contexts and units, by their local names in lower case."""

_UNDEFINED = "their period, unit or concept is not defined in the documents given"
_DECIMALS = {str(places): places for places in range(-20, 21)}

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
        text = text.strip()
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
        tag = number.attributes
        try:
            start, end, dimensions = self._contexts[tag["contextref"]]
            unit, concept = self._units[tag["unitref"]], tag["name"]
        except KeyError:
            raise ValueError(_UNDEFINED) from None
        if not concept.isprintable():
            raise ValueError(_UNDEFINED)
        value = to_number(number.text, tag.get("format", ""), tag.get("scale", "0"))
        if tag.get("sign") == "-" and value:
            value = value.copy_negate()
        decimals = _DECIMALS.get(tag.get("decimals", ""))
        return Fact(
            concept, value, unit, start, end, dimensions, decimals, number.block_id, number.cell
        )
