"""What the checker says of true claims and of wrong ones.

    python -m benchmarks.claims CORPUS [notes|written|generated|audit|FILE.jsonl] [--show]

`notes`, `written` and a file are sets of labelled claims: see `benchmarks.claim_sets`. A correction
is judged where the set's corrected sentence has another figure than the claim.

`generated`: claims from the facts of each company's newest inline 10-K and 10-Q under CORPUS: see
`benchmarks.generated_claims`.

`audit`: what is raised in the MD&A of each of those filings as filed, and how many errors are found
when one digit is changed in each paragraph that opens with a headline figure.
"""

import argparse
import gzip
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.claim_sets import SETS, Claim, with_filings
from benchmarks.generated_claims import Writer, with_slips
from tieout.checking import Checker, Verdict, check_draft, discrepancies
from tieout.core.amounts.prose import amounts_in
from tieout.parsing import parse
from tieout.parsing.models import ParsedFiling

TICKS = {Verdict.TIES, Verdict.DERIVED}


def newest_filings(corpus: Path) -> Iterator[tuple[str, ParsedFiling]]:
    newest = {}
    for path in sorted(corpus.rglob("*-20??????*.htm.gz"), key=lambda path: path.name[-15:]):
        content = gzip.decompress(path.read_bytes())
        if form := re.search(rb'"dei:DocumentType"[^>]*>(?:<[^>]+>)*(10-[KQ])', content):
            newest[path.parent.parent.name, form[1]] = path
    for path in newest.values():
        yield path.name.removesuffix(".gz"), parse(gzip.decompress(path.read_bytes()))


class Tally:
    def __init__(self, show: bool = False) -> None:
        self.show = show
        self.counts: Counter[tuple[bool, str]] = Counter()
        self.corrections: Counter[bool | None] = Counter()

    def add(self, name: str, filing: ParsedFiling, claims: Iterable[Claim]) -> None:
        checker = Checker({name: filing})
        for claim in claims:
            checks = [each.check for each in check_draft(claim.text, checker)]
            said = {check.verdict for check in checks} - {Verdict.NO_FIGURE}
            outcomes = {
                "claims": True,
                "accepted": bool(said) and said <= TICKS,
                "accepted or unconfirmed": bool(said) and said <= TICKS | {Verdict.UNCONFIRMED},
                "called conflicts": Verdict.CONFLICTS in said,
            }
            self.counts.update({(claim.is_true, key): int(n) for key, n in outcomes.items()})
            for mark in (m for check in checks for m in check.figures if m.correction):
                put = amounts_in(mark.correction)
                right = claim.is_corrected_by(mark.start, put[0].value) if put else None
                self.corrections[False if claim.is_true else right] += 1
            if self.show and outcomes["accepted"] != claim.is_true:
                print(f"{name}, {claim.kind}, {claim.is_true}, {sorted(said)}: {claim.text}")

    def share(self, is_true: bool, outcome: str) -> float:
        return self.counts[is_true, outcome] / self.counts[is_true, "claims"]

    def print(self) -> None:
        for (is_true, outcome), count in sorted(self.counts.items(), reverse=True):
            kind = "true" if is_true else "wrong"
            print(f"{kind:<6}{outcome:<24}{count:>6}{self.share(is_true, outcome):>8.1%}")
        if judged := self.corrections[True] + self.corrections[False]:
            print(f"Corrections that were right: {self.corrections[True]} of {judged}, counting")
            print(f"those of true claims as wrong. {self.corrections[None]} could not be judged.")


def audit(corpus: Path) -> None:
    counts: Counter[str] = Counter()
    for _, filing in newest_filings(corpus):
        slipped, changed = with_slips(filing)
        found = changed and changed & {each.block_id for each in discrepancies(slipped)}
        raised = len(discrepancies(filing))
        counts.update(filings=1, raised=raised, seeded=len(changed), found=len(found))
    print(f"Audit of {counts['filings']} filings as filed: {counts['raised']} raised")
    print(f"Seeded errors found: {counts['found']} of {counts['seeded']}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("part", nargs="?", default="notes")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--per-filing", type=int, default=60)
    parser.add_argument("--show", action="store_true", help="print each claim judged wrongly")
    options = parser.parse_args()
    tally = Tally(options.show)
    if options.part == "audit":
        audit(options.corpus)
    elif options.part == "generated":
        for name, filing in newest_filings(options.corpus):
            writer = Writer(filing, random.Random(f"{options.seed} {name}"))
            tally.add(name, filing, writer.claims(options.per_filing))
    else:
        for labelled in with_filings(SETS.get(options.part, Path(options.part)), options.corpus):
            tally.add(*labelled)
    tally.print()


if __name__ == "__main__":
    main()
