"""Model-written and model-labelled claims. The checker was developed on all of them.

`written.txt` has plain sentences, each with its wrong versions. `notes.jsonl` has harder ones, in
the voices of brokers, journalists and credit analysts. Any other `.jsonl` file may be read too:
a row has `file`, `claim` and `true`, and may have `kind` and the `corrected` sentence.
"""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from tieout.core.amounts.prose import amounts_in
from tieout.parsing import parse
from tieout.parsing.models import ParsedFiling

SETS = {
    name: Path(__file__).with_name(name + end)
    for name, end in [("written", ".txt"), ("notes", ".jsonl")]
}


@dataclass(frozen=True)
class Claim:
    text: str
    is_true: bool
    kind: str = ""
    corrected: str = ""

    def is_corrected_by(self, start: int, value: Decimal) -> bool | None:
        """For its figure at `start`. None if its correction changes only words, or is not given."""
        written, right = amounts_in(self.text), amounts_in(self.corrected)
        if len(written) != len(right) or [w.value for w in written] == [r.value for r in right]:
            return None
        meant = (r for w, r in zip(written, right, strict=True) if w.start >= start)
        return next(
            (r.admits(value) or abs(abs(r.value) - abs(value)) <= abs(value) / 100 for r in meant),
            False,
        )


def versions_of(case: str) -> Iterator[tuple[str, bool]]:
    """`a {b|c}` is the true "a b" and the wrong "a c". A line that opens with `- ` is wrong."""
    if case.startswith("- "):
        yield case.removeprefix("- "), False
        return
    slots = [piece.split("|") for piece in re.split("[{}]", case)]
    truth = [slot[0] for slot in slots]
    yield "".join(truth), True
    for at, slot in enumerate(slots):
        yield from (("".join([*truth[:at], wrong, *truth[at + 1 :]]), False) for wrong in slot[1:])


def claims_in(path: Path) -> dict[str, list[Claim]]:
    """By the name of their filing."""
    claims, text = defaultdict(list), path.read_text("utf-8")
    if path.suffix == ".jsonl":
        for row in map(json.loads, text.splitlines()):
            claim = Claim(
                row["claim"], row["true"], row.get("kind", ""), row.get("corrected") or ""
            )
            claims[row["file"].removesuffix(".gz")].append(claim)
        return claims
    for section in text.split("\n# ")[1:]:
        name, *cases = filter(None, section.splitlines())
        for case in cases:
            versions = list(versions_of(case))
            truth = next((text for text, is_true in versions if is_true), "")
            claims[name] += (
                Claim(text, is_true, "", "" if is_true else truth) for text, is_true in versions
            )
    return claims


def with_filings(path: Path, corpus: Path) -> Iterator[tuple[str, ParsedFiling, list[Claim]]]:
    for name, claims in claims_in(path).items():
        found = next(corpus.rglob(f"{name}.gz"), None)
        if found is None:
            print(f"{name} is not under {corpus}, so its {len(claims)} claims are left out.")
        else:
            yield name, parse(gzip.decompress(found.read_bytes())), claims
