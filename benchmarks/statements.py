"""Statements as reported: whether they foot and agree with their tags, and what storing them saves.

    python -m benchmarks.statements check FILE...
    python -m benchmarks.statements store FILE...

`check` reads each filing's primary statements and counts those that foot. For inline XBRL, it also
takes the tags out, reads the statements again, and compares each value with its tagged self.

`store` takes one company's reports. It times parsing them as far as their statements, and then
`statements()` by year and by quarter from a new store with nothing cached. Both are wall time, so
that the database's share counts, and each is the least of its turns.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

from benchmarks.corpus import clear_environment, new_home
from benchmarks.parsing import unpacked
from benchmarks.tables import _TAGS
from tieout.core.figures import Origin
from tieout.filings import importing
from tieout.filings.tasks import Ingested, IngestFiling
from tieout.financials.figures.tasks import store_figures
from tieout.financials.reported.reading import statements_of
from tieout.parsing import parse
from tieout.queries.figures import statements as queries
from tieout.runtime.store import open_store

TURNS = 3


def cells(statements):
    """Each value by its place in the filing."""
    return {(v.sources[0].block_id, v.sources[0].cell): v for s in statements for v in s.values}


def check(files):
    tally = Counter()
    for file in files:
        content = unpacked(file)
        found = statements_of(parse(content))
        for statement in found:
            tally["statements"] += 1
            tally["that foot"] += statement.foots
            for remark in statement.remarks:
                print(f"{file.name}, {statement.kind}: {remark}")
        tagged = {at: v for at, v in cells(found).items() if v.sources[0].origin is Origin.TAG}
        bare = cells(statements_of(parse(_TAGS.sub(b"", content)))) if tagged else {}
        for place, value in tagged.items():
            other = bare.get(place)
            if other is None or other.period is None:
                tally["untagged, a gap"] += 1
            elif other.value == value.value and other.period.end == value.period.end:
                tally["untagged, the same"] += 1
            else:
                tally[f"untagged, another {'size' if other.value != value.value else 'day'}"] += 1
    for name, count in sorted(tally.items()):
        print(f"{count:7,} {name}")


def least_seconds(work, turns=TURNS):
    def seconds():
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return min(seconds() for _ in range(turns))


def store(files):
    contents = [unpacked(file) for file in files]
    with new_home() as settings, open_store(settings) as db:
        for source in (source for file in files for source in importing.sources(file)):
            found = importing.read(source, db)
            filing, parsed = found.filing, parse(unpacked(source.path))
            db.run(found.save)
            db.run(Ingested(IngestFiling(filing.cik, filing.accession), parsed).save)
        db.run(store_figures(filing.cik, db).save)

        def from_store(by):
            queries._read.cache_clear()
            return queries.StatementQueries(db).statements(filing.cik, by=by)

        parsing = least_seconds(lambda: [statements_of(parse(each)) for each in contents], 1)
        years = len(from_store("year").get("income").columns)
        print(f"Parsing {len(files)} reports of {years} years takes {parsing:.2f} s")
        for by in ("year", "quarter"):
            seconds = least_seconds(lambda by=by: from_store(by))
            print(f"  by {by} from the store: {seconds:.3f} s, {seconds / parsing:.3f} of that")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=("check", "store"))
    parser.add_argument("files", nargs="+", type=Path)
    options = parser.parse_args()
    clear_environment()
    {"check": check, "store": store}[options.measure](options.files)
