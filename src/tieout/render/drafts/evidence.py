"""What is said beside a figure, in the same words wherever it is shown."""

from pathlib import PurePath

from tieout.checking import Mark
from tieout.text.printable import spaced

AUTHOR = "Tieout"


def headline(mark: Mark) -> str:
    said = mark.kind.in_words if mark.kind else mark.verdict
    return f"{mark.text}: {said}" + (f", should be {mark.correction}" if mark.correction else "")


def details(mark: Mark) -> list[str]:
    lines = [mark.reason, mark.working]
    for evidence in mark.evidence:
        source = PurePath(evidence.source or "").name
        lines.append(evidence.description if evidence.description not in mark.reason else "")
        lines.append(evidence.header and f"Column: {evidence.header}")
        lines.append(f"“{evidence.quote}” ({source})".removesuffix(" ()"))
    return list(filter(None, dict.fromkeys(lines)))


def note(mark: Mark) -> list[str]:
    """Its lines, with no character that a document cannot hold."""
    lines = (f"{'✗' if mark.verdict.is_fault else '✓'} {headline(mark)}", *details(mark))
    return list(map(spaced, lines))
