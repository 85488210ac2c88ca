"""The verdicts on a draft, and on a filing's own MD&A."""

from collections.abc import Mapping, Sequence

from rich.console import Console
from rich.text import Text

from tieout.checking import Discrepancy, DraftClaim, Mark, Verdict
from tieout.checking.drafts.models import CheckedDraft
from tieout.parsing.models import ParsedFiling
from tieout.render.drafts.evidence import details, headline
from tieout.render.terminal.text import inert

_STYLES = {
    Verdict.TIES: ("✓", "green"),
    Verdict.DERIVED: ("✓", "cyan"),
    Verdict.CONFLICTS: ("✗", "bold red"),
    Verdict.UNCONFIRMED: ("?", "yellow"),
    Verdict.NOT_FOUND: ("?", "bold yellow"),
    Verdict.NO_FIGURE: ("·", "dim"),
}
_SHORT_PLACES = {"line ": "", "paragraph ": "¶", "table ": "T", ", row ": " R", ", column ": " C"}


def print_discrepancies(
    out: Console, sources: Mapping[str, ParsedFiling], found: Mapping[str, Sequence[Discrepancy]]
) -> None:
    for source, listed in found.items():
        if not sources[source].facts:
            out.print(f"{source}: not checked, because it has no inline XBRL.")
            continue
        out.print(f"{source}: figures in the MD&A that its XBRL contradicts: {len(listed)}.")
        for each in listed:
            _print_sentence(out, "", each.sentence, Verdict.CONFLICTS, (each.figure,))


def print_claims(out: Console, checked: CheckedDraft, claims: list[DraftClaim]) -> None:
    """Those of its claims that are wanted, and the tally of all."""
    width = max((len(_place(claim)) for claim in claims), default=0)
    for claim in claims:
        check = claim.check
        marks = check.figures + check.quotations
        _print_sentence(out, _place(claim).rjust(width), check.sentence, check.verdict, marks)
    tally = checked.tally
    counts = ", ".join(f"{tally[verdict]} {verdict}" for verdict in Verdict if tally[verdict])
    out.print(f"\nSentences: {counts or 'none'}.")
    if unread := checked.document.unread:
        out.print(
            f"Not read, so any numbers there are unchecked: {', '.join(unread)}.", style="yellow"
        )


def _place(claim: DraftClaim) -> str:
    """Short enough for a margin: "12", "¶4", "T1 R2 C3" or "Model!B7"."""
    place = claim.where
    if "!" not in place:
        for words, short in _SHORT_PLACES.items():
            place = place.replace(words, short)
    return place


def _print_sentence(
    out: Console, line: str, sentence: str, verdict: Verdict, marks: tuple[Mark, ...]
) -> None:
    symbol, style = _STYLES[verdict]
    text = inert(sentence, "" if marks else "dim")
    for mark in marks:
        text.stylize(_STYLES[mark.verdict][1], mark.start, mark.end)
    _print_hanging(
        out, Text.assemble(inert(f"{line:>4} "), (f"{symbol} {verdict:<11} ", style)), text
    )
    for mark in marks:
        lines = (inert(detail, "dim") for detail in details(mark))
        _print_hanging(out, Text(" " * 7), inert(headline(mark), _STYLES[mark.verdict][1]))
        _print_hanging(out, Text(" " * 9), Text("\n").join(lines))


def _print_hanging(out: Console, margin: Text, text: Text) -> None:
    for at, line in enumerate(text.wrap(out, max(out.width - len(margin), 20))):
        line.rstrip()
        out.print(Text.assemble(" " * len(margin) if at else margin, line), soft_wrap=True)
