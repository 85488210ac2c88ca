"""Joins letters into one thread for each review. EDGAR does not link them."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from tieout.core.forms import form_spec
from tieout.filings.letters.models import Letter, Matter, ReviewStatus, Sender, Thread
from tieout.filings.models import Filing

_LONGEST_SILENCE = timedelta(days=180)
# A company's last word, such as a request for effectiveness, may follow the staff's.
_AFTER_CLOSING = timedelta(days=30)


def threads_of(letters: Iterable[Letter], filings: Sequence[Filing]) -> list[Thread]:
    """Newest first. `filings` are the company's, among which is the one under review."""
    groups: list[list[Letter]] = []
    for letter in sorted(letters, key=lambda each: (each.filing.filed, each.filing.accession)):
        fitting = [group for group in groups if _may_continue(group, letter)]
        if fitting:
            likeliest = max(fitting, key=lambda each: (bool(_matters(each)), each[-1].filing.filed))
            likeliest.append(letter)
        else:
            groups.append([letter])
    return [_thread(group, filings) for group in reversed(groups)]


def _may_continue(group: list[Letter], letter: Letter) -> bool:
    """A letter that does not say what it is about goes with the review that was under way."""
    silence = letter.filing.filed - group[-1].filing.filed
    known, is_closed = _matters(group), _status(group) is ReviewStatus.CLOSED
    if letter.matter and known:
        longest = _AFTER_CLOSING if is_closed else timedelta.max
        return silence <= longest and any(_is_same(letter.matter, each) for each in known)
    return not is_closed and silence <= _LONGEST_SILENCE


def _matters(group: list[Letter]) -> list[Matter]:
    return [letter.matter for letter in group if letter.matter]


def _is_same(one: Matter, other: Matter) -> bool:
    """By the surest thing that both give."""
    if one.accession and one.accession == other.accession:
        return True
    if one.form != other.form or not one.form:
        return False
    if one.period_end and other.period_end:
        return one.period_end == other.period_end
    # Each amendment of a registration statement has a day and an accession of its own.
    is_dated = form_spec(one.form).is_periodic and one.filed and other.filed
    return one.filed == other.filed or not is_dated


def _status(group: list[Letter]) -> ReviewStatus:
    """By the last letter that is the staff's or that ends the review."""
    last = next((e for e in reversed(group) if e.closing or e.sender is Sender.STAFF), None)
    if last and last.closing:
        return ReviewStatus.CLOSED
    return ReviewStatus.UNKNOWN if last and last.gap else ReviewStatus.OPEN


def _thread(group: list[Letter], filings: Sequence[Filing]) -> Thread:
    matters = _matters(group)
    named = (filing for matter in matters for filing in filings if _names(matter, filing))
    reviewed = next(named, None)
    accession = next((matter.accession for matter in matters if matter.accession), None)
    return Thread(
        letters=tuple(group),
        subject=_subject(matters, reviewed),
        status=_status(group),
        accession=reviewed.accession if reviewed else accession,
        reviewed=reviewed,
    )


def _names(matter: Matter, filing: Filing) -> bool:
    if matter.accession:
        return filing.accession == matter.accession
    if filing.form != matter.form:
        return False
    if matter.period_end:
        return filing.period_end == matter.period_end
    return filing.filed == matter.filed


def _subject(matters: list[Matter], reviewed: Filing | None) -> str:
    matter = next((each for each in matters if each.form), None)
    if matter is None:
        return f"Form {reviewed.label}" if reviewed else "A filing that no letter on record names"
    if matter.period_end:
        return f"Form {matter.form} for the period ended {matter.period_end}"
    return f"Form {matter.form}" + (f" filed {matter.filed}" if matter.filed else "")
