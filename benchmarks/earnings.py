"""Each GAAP figure of each earnings release, against what the later report tagged.

    python -m benchmarks.earnings CORPUS... [--show]

A CORPUS is laid out by URL. Company facts and inline reports both count as tags.
"""

import argparse
import gzip
import re
from collections import Counter, defaultdict
from pathlib import Path

from tieout.core import metrics
from tieout.financials import files
from tieout.financials.earnings.reading import holds_release, read_release
from tieout.parsing import parse

_HEADLINE = {"revenue", "operating_income", "net_income", "eps_diluted"}
_TYPE = re.compile(rb"CONFORMED SUBMISSION TYPE:\s*8-K")


def _files(folders, pattern):
    return [path for folder in folders for path in folder.glob(f"Archives/edgar/data/{pattern}")]


def releases_in(folders):
    found = defaultdict(dict)
    for path in _files(folders, "*/*/*-*.txt.gz"):
        with gzip.open(path) as file:
            is_current = _TYPE.search(file.read(2000))
        if is_current and holds_release(parsed := parse(path.read_bytes())):
            found[parsed.cover.cik][parsed.cover.accession] = read_release(parsed)
    return found


def tagged(folders, cik):
    """The company's standard values, from its reports and facts alone."""
    reports = {}
    for path in _files(folders, f"{cik}/*/*.[ht][tx][mt].gz"):
        with gzip.open(path) as file:
            opening = file.read(400_000)
        if re.search(rb"dei:DocumentType[^>]*>(?:<[^>]*>)*10-[KQ]<", opening):
            reports[path] = parse(path.read_bytes())
    name = f"api/xbrl/companyfacts/CIK{cik:010d}.json.gz"
    facts = [folder / name for folder in folders if (folder / name).exists()]
    return files.read(reports, facts)[1] if reports or facts else None


def compared(release, values):
    """Each figure with the first value that was filed for it on or after the release's day."""
    versions = defaultdict(list)
    for value in (*values.earlier, *values.latest.values):
        if value.filed >= release.issued:
            months = 0 if value.metric.is_instant else value.period.months
            versions[value.metric.key, value.period.end, months].append(value)
    for figure in release.results:
        later = versions[figure.measure.metric, figure.period.end, figure.period.months]
        if later and not figure.high and not release.is_preliminary:
            yield figure, min(later, key=lambda value: value.filed)


def agrees(figure, value):
    """A quarter that is derived from the year may be off by the rounding of each term."""
    tag = value.source.value if value.is_split_adjusted else value.amount
    leeway = (figure.amount.step or 0) * (len(value.sources) if value.is_derived else 0)
    return abs(figure.amount.value - tag) <= leeway


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--show", action="store_true", help="print each that differs")
    arguments = parser.parse_args()
    tallies, headline, used = defaultdict(Counter), Counter(), 0
    for cik, releases in releases_in(arguments.folders).items():
        values = tagged(arguments.folders, cik)
        for release in releases.values() if values else ():
            pairs = list(compared(release, values))
            used += bool(pairs)
            for figure, value in pairs:
                is_same = agrees(figure, value)
                tallies[cik][is_same] += 1
                headline[is_same] += value.metric.key in _HEADLINE
                if arguments.show and not is_same:
                    label = metrics.get(value.metric.key).label
                    print(cik, value.period.label, label, figure.amount.value, value.amount)
    rows = {f"CIK {cik}": tally for cik, tally in tallies.items()}
    rows |= {
        "headline figures": headline,
        f"all, in {used} releases": sum(rows.values(), Counter()),
    }
    for name, tally in rows.items():
        print(f"{name:24} {tally[True]:5} of {tally.total():5}  {tally[True] / tally.total():.1%}")


if __name__ == "__main__":
    main()
