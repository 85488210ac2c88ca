"""How well tables are read without their tags: every inline filing is its own answer key.

    python -m benchmarks.tables FILE... [--show]

Each filing is parsed twice, as filed and with its XBRL taken out. Every cell that shows one tagged
number other than zero is looked up in the untagged reading. It is right if its size is the tag's
and its period ends within a week of the tag's, unknown if either was left unread, and else wrong.
Units, and whether a period is a span and how long, are scored apart. `--show` prints each miss.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from benchmarks.parsing import unpacked
from tieout.core.amounts.models import Amount, Unit
from tieout.parsing import parse

_TAGS = re.compile(rb"(?is)<ix:header\b.*?</ix:header>|</?ix:[^>]*>")
_WEEK = 7


def tagged_cells(tagged, untagged):
    """Each fact, with the table, row and cell that show it once the tags are gone."""
    shown = Counter((fact.block_id, fact.cell) for fact in tagged.facts)
    twins = _twins(tagged, untagged)
    read = {
        (cell.block_id, cell.index): (table, row, cell)
        for table in untagged.tables
        for row in table.rows
        for cell in row.cells
    }
    for fact in tagged.facts:
        if fact.cell is None or not fact.value or shown[fact.block_id, fact.cell] > 1:
            continue
        if len(re.findall("[A-Za-z]", tagged.blocks[fact.block_id].cells[fact.cell].text)) < 8:
            yield fact, *read.get((twins.get(fact.block_id), fact.cell), (None, None, None))


def _twins(tagged, untagged):
    """From each block to the one with the same text in the other parse, in order."""
    places = {}
    for block in reversed(untagged.blocks):
        places.setdefault(block.text, []).append(block.id)
    return {block.id: places[block.text].pop() for block in tagged.blocks if places.get(block.text)}


def verdicts(fact, cell):
    """True, False or None for unknown, by field."""
    if cell is None:
        return dict.fromkeys(("value", "end", "start", "unit"))
    period = cell.period
    return {
        "value": None if cell.value is None else abs(cell.value) == abs(fact.value),
        "end": period and _is_near(period.end, fact.end),
        "start": period and _is_near(period.start, fact.start),
        "unit": cell.unit and _is_same_unit(cell.unit, Amount.tagged(fact.value, fact.unit).unit),
    }


def _is_near(day, other):
    return abs((day - other).days) <= _WEEK if day and other else day == other


def _is_same_unit(read, tagged):
    """Filers name counts and rates as they please, so a tag tells only money and shares."""
    return read is tagged if tagged else read not in (Unit.MONEY, Unit.PER_SHARE)


def overall(found):
    both = (found["value"], found["end"])
    return False if False in both else None if None in both else True


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--show", action="store_true", help="print each miss")
    options = parser.parse_args()
    tallies = {name: Counter() for name in ("value and end", "value", "end", "start", "unit")}
    for file in options.files:
        content = unpacked(file)
        for fact, _, row, cell in tagged_cells(parse(content), parse(_TAGS.sub(b"", content))):
            found = verdicts(fact, cell)
            for name, verdict in {"value and end": overall(found), **found}.items():
                tallies[name][verdict] += 1
            if options.show and cell and not overall(found):
                read = f"{cell.text} as {cell.value}, {cell.period}"
                print(f"{file.name}: {row.label}: {read}; tagged {fact.value}, {fact.end}")
    print(f"{tallies['value'].total():,} tagged cells of {len(options.files)} filings")
    for name, tally in tallies.items():
        right, wrong, unknown = (tally[key] / tally.total() for key in (True, False, None))
        print(f"  {name:<14}{right:7.1%} right{wrong:7.1%} wrong{unknown:7.1%} unknown")


if __name__ == "__main__":
    main()
