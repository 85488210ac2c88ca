"""Why a question has no answer. A search that misses never shows that the filings are silent."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tieout.answers.models import Absence, Answer
from tieout.filings.models import Company, Filing, FilingState
from tieout.search import query

NOT_IN_FILINGS = (
    "That is not in filings at all: they have no market prices, valuations, analysts' estimates "
    "or advice."
)
_OF_THE_MARKET = re.compile(
    r"""\b(p/?e\b|price[- /](to|target|earnings)|(stock|share)\ price|market\ cap|enterprise\ value
    |ev[ /]|(dividend|fcf|cash\ flow|earnings)\ yield|consensus|wall\ street|the\ street
    |short\ interest|analysts?['’]?s?\ (expect|estimate|rating|forecast|think)
    |(beat|miss)\w*\ (\w+\ )?(estimates|expectations)|(over|under)valued|should\ i\ (buy|sell)
    |(stock|shares)\ (is\ |are\ )?trad(e|ing)\ at
    |stock\ (react|move|perform|trade\ (the|after|on\ the\ day)))""",
    re.VERBOSE | re.IGNORECASE,
)
_NOT_READ = {
    r"(earnings|conference|analyst) call|on the call|transcript": "Calls are not filed, and "
    "Tieout has no transcripts.",
    r"13[- ]?[dfg]\b|institutional (holders|owners|investors)|hedge funds?": "Tieout does not read "
    "funds' reports of their holdings (13F, 13D and 13G).",
    r"\bs-[134]\b|prospectus|registration statement": "Tieout does not read prospectuses or "
    "registration statements.",
    r"form 144": "Tieout does not read notices of proposed sales.",
    r"(sustainability|esg) report|investor day|slide": "That is not among the forms that Tieout "
    "reads.",
}
_NOT_FOUND = "This search found no passage that plainly answers. The filings may still say."


def out_of_reach(question: str) -> tuple[Absence, str] | None:
    """For what no stored filing could answer, whatever words it shares with the question."""
    if _OF_THE_MARKET.search(question) and not re.search(r"\brisks?\b", question, re.I):
        return Absence.NOT_IN_FILINGS, NOT_IN_FILINGS
    told = (said for about, said in _NOT_READ.items() if re.search(about, question, re.I))
    return next(((Absence.NOT_READ, said) for said in told), None)


def not_found(question: str, absent: Sequence[str]) -> str:
    """`absent` are the words that no stored passage has. Only a name among them says much."""
    words = query.WORD.findall(question)[1:]
    names = [w for w in words if w.istitle() and w.isalpha() and w.lower() in absent]
    unused = " or ".join(f"“{name}”" for name in names)
    return f"{_NOT_FOUND} No stored passage has {unused}." if names else _NOT_FOUND


def nothing_stored(company: Company, filings: Sequence[Filing], is_loading: bool) -> str | None:
    if any(filing.parse_id for filing in filings):
        return None
    step = "They are loading: ask again shortly."
    step = step if is_loading else f"Run `tieout ingest {company.symbol}`."
    return f"No filing of {company.name} is stored yet. {step}"


def while_loading(answer: Answer, filings: Sequence[Filing], is_loading: bool) -> Answer:
    """What is missed now may be in a filing that is still to be read."""
    is_a_miss = answer.absence in (Absence.NOT_FOUND, Absence.NO_FIGURE, Absence.NOT_UNDERSTOOD)
    if not (is_loading and is_a_miss):
        return answer
    read = sum(filing.state is FilingState.STORED for filing in filings)
    verdict = f"The filings are still loading, with {read} read so far. Ask again shortly."
    return replace(answer, verdict=f"{verdict} {answer.verdict}", absence=Absence.NOT_LOADED)
