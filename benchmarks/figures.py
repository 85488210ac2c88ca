"""How well a figure's metric and scope are read without its tag.

    python -m benchmarks.figures FILE... [--show]

Each inline filing is read as filed and with its XBRL taken out. Of the tagged cells, those that
either reading gives a standard metric are scored. One is right if both give the same metric and
the same parts of the company, unknown if the untagged reading gives no metric, and else wrong.
"""

import argparse
from collections import Counter
from pathlib import Path

from benchmarks.parsing import unpacked
from benchmarks.tables import _TAGS, tagged_cells
from tieout.core.figures import Nature
from tieout.financials.figures.names import folded
from tieout.financials.figures.reading import figures_of
from tieout.parsing import parse


def pairs(tagged, untagged):
    """Each cell's figure with its tag and without, where either has a metric."""
    known, read = (
        {(f.source.block_id, f.source.cell): f for f in figures_of(filing) if _is_level(f)}
        for filing in (tagged, untagged)
    )
    for fact, _, _, cell in tagged_cells(tagged, untagged):
        truth = known.get((fact.block_id, fact.cell))
        figure = cell and read.get((cell.block_id, cell.index))
        if truth and (truth.measure.metric or (figure and figure.measure.metric)):
            yield truth, figure


def _is_level(figure):
    return figure.measure and figure.nature is Nature.LEVEL


def verdict(truth, figure):
    if figure is None or figure.measure.metric is None or figure.scope is None:
        return "unknown"
    ours, theirs = ({folded(part.name) for part in each.scope} for each in (figure, truth))
    return "right" if (figure.measure.metric, ours) == (truth.measure.metric, theirs) else "wrong"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--show", action="store_true", help="print each that is wrong")
    options = parser.parse_args()
    tallies = {"whole company": Counter(), "a part": Counter()}
    for file in options.files:
        content = unpacked(file)
        for truth, figure in pairs(parse(content), parse(_TAGS.sub(b"", content))):
            found = verdict(truth, figure)
            tallies["a part" if truth.scope else "whole company"][found] += 1
            if options.show and found == "wrong":
                print(f"{file.name}: {figure.measure}, {figure.scope}; tagged {truth.series}")
    for name, tally in tallies.items():
        total = tally.total() or 1
        shares = (f"{tally[key] / total:7.1%} {key}" for key in ("right", "wrong", "unknown"))
        print(f"{name:<14}{tally.total():>7,} cells", *shares)


if __name__ == "__main__":
    main()
