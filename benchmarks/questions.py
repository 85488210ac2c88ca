"""How often search finds the answer to a question, and how often `ask` knows that there is none.

    python -m benchmarks.questions

It uses the store that the settings name. That must hold one filing for each company of
`search_questions.yaml`, the one named there (`tieout ingest COMPANY --accession A`), and a worker
must have embedded them. With no model configured, it measures the answers that are quoted.
"""

import re
from collections import Counter, defaultdict
from pathlib import Path

import yaml

import tieout
from tieout.runtime.client import StoreClient

TOP = 5


def has_any(phrases: list[str], texts: list[str]) -> bool:
    def squashed(text: str) -> str:
        return re.sub(r"[^a-z0-9]", "", text.lower())

    return any(squashed(phrase) in squashed(text) for phrase in phrases for text in texts)


def outcomes(store: StoreClient, company: str, question: str, phrases: list[str]) -> list[str]:
    answer = store.ask(company, question)
    if not phrases:
        return ["unanswerable", f"unanswerable, {'answered' if answer.is_answered else 'declined'}"]
    hits = store.search(question, company, limit=TOP).hits
    is_found = has_any(phrases, [hit.text for hit in hits])
    is_right = has_any(phrases, [claim.text for claim in answer.claims])
    said = "answered with the phrase" if is_right else "answered without the phrase"
    is_offered = has_any(phrases, [claim.text for claim in answer.closest])
    declined = "declined, with the phrase among the closest" if is_offered else "declined"
    return [
        "answerable",
        f"answerable, {'in' if is_found else 'not in'} the top {TOP} hits",
        f"answerable, {said if answer.is_answered else declined}",
    ]


def main() -> None:
    tallies: defaultdict[str, Counter[str]] = defaultdict(Counter)
    with tieout.connect() as store:
        for filing in yaml.safe_load(
            Path(__file__).with_name("search_questions.yaml").read_bytes()
        ):
            company, accession = filing["company"], filing["accession"]
            if [stored.accession for stored in store.filings(company)] != [accession]:
                raise SystemExit(
                    f"The store must hold {accession}, and no other filing of {company}."
                )
            for question, phrases in filing["questions"].items():
                tallies[filing["set"]].update(outcomes(store, company, question, phrases))
    for name, tally in tallies.items():
        print(name, *(f"  {count:3} {what}" for what, count in sorted(tally.items())), sep="\n")


if __name__ == "__main__":
    main()
