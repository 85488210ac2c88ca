"""A change of chief executive, from whom the releases quote. The 8-K that told it may be absent."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tieout.research.facts.wording import day_named
from tieout.research.models import Citation, Claim
from tieout.research.writers.quoting.context import FilingContext

_CHIEF = re.compile(
    r"said (?P<name>[A-Z][\w.]+(?: [A-Z][\w.'’-]*){1,2}), (?P<before>[^.,“\"]{0,50}(?:, \w+ and )?)"
    r"(?i:chief executive officer|\bCEO\b)(?:(?: of|,) (?P<of>[A-Z][\w&]*))?"
)


def change_of_chief(company: str, contexts: Sequence[FilingContext]) -> Iterator[Claim]:
    """`contexts` are newest first."""
    named = [found for context in contexts if (found := _chief(company, context))]
    for (new, now, cited), (old, then, cited_before) in pairwise(named):
        if new.split()[-1] != old.split()[-1]:
            yield Claim(
                f"The release of {day_named(now.filing.filed)} names {new} as chief executive "
                f"officer; that of {day_named(then.filing.filed)} named {old}.",
                (cited, cited_before),
                is_from_xbrl=True,
            )


def _chief(company: str, context: FilingContext) -> tuple[str, FilingContext, Citation] | None:
    filing = context.filing
    if not (context.parsed and filing.parse_id and filing.spec.is_current):
        return None
    for block in context.parsed.blocks:
        for found in _CHIEF.finditer(block.text):
            # A division's chief is named with the division.
            whose = found["of"] or next(
                iter(re.findall(r"^[A-Z]\w+(?=['’]s)", found["before"])), ""
            )
            if whose.casefold() in company.casefold():
                cited = Citation(filing.accession, filing.parse_id, block.id, found[0])
                return found["name"], context, cited
    return None
