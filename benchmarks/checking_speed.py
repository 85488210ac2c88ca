"""How long 100 sentences take to check against a stored company, in seconds of CPU.

    python -m benchmarks.checking_speed COMPANY [OTHER_TIEOUT]

It uses the store that the settings name. The sentences are about the company's last annual report,
and half of them are wrong. `OTHER_TIEOUT` is a command to compare with, such as an earlier
release's, which is given the store in `OTHER_TIEOUT_HOME`.
"""

import os
import random
import resource
import subprocess
import sys
from pathlib import Path

import tieout
from tieout.financials.display import in_words

SENTENCES = 100


def draft_about(company: str) -> str:
    with tieout.connect() as store:
        statements = store.financials(company)
    years = statements.years[-2:]
    values = [v for v in statements.values if v.period in years and not v.is_derived]
    sentences = [
        f"{value.metric.label} was"
        f" {in_words(value.amount * (1 + at % 2), value.metric.measure)}"
        f" in fiscal {value.period.fiscal_year}."
        for at, value in enumerate(random.Random(1).choices(values, k=SENTENCES))
    ]
    return "\n\n".join(sentences)


def seconds(command: str, company: str, draft: str, home: str | None = None) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    done = subprocess.run(
        [command, "check", "-", "--against", company, "--json"],
        input=draft.encode(),
        capture_output=True,
        env=os.environ | ({"TIEOUT_HOME": home} if home else {}),
        check=False,
    )
    if not done.stdout:
        raise SystemExit(done.stderr.decode())
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


def main(company: str, other: str | None = None) -> None:
    draft = draft_about(company)
    own = seconds(str(Path(sys.executable).with_name("tieout")), company, draft)
    print(f"This tree: {own:.1f} s")
    if other:
        theirs = seconds(other, company, draft, os.environ["OTHER_TIEOUT_HOME"])
        print(f"{other}: {theirs:.1f} s\nRatio: {own / theirs:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
