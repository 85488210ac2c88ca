"""Names what a report lacks, so that silence is never taken for "nothing to say"."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from tieout.core.forms import Theme
from tieout.filings.editions import Edition
from tieout.filings.models import Filing, FilingState
from tieout.jobs.models import Job
from tieout.parsing.models import SectionStatus
from tieout.research.facts.wording import day_named
from tieout.research.models import Piece, Subject
from tieout.research.plan.pieces import TITLES, is_periodic_report, summarised_items
from tieout.research.plan.progress import Progress
from tieout.research.report.chapters.changes import latest_reports
from tieout.research.report.models import Chapter, ChapterKey, Gap
from tieout.text.lists import listed

# A small company need not state risk factors, and a 10-Q need not repeat them.
_REQUIRED = (Subject.BUSINESS, Subject.RESULTS)
_LONGEST_BETWEEN_REPORTS = timedelta(days=150)
_FAULTS = {
    SectionStatus.POINTER: "not summarised",
    SectionStatus.UNCERTAIN: "summarised from text that may be incomplete or belong elsewhere",
}


def gaps(progress: Progress) -> list[Gap]:
    """The newest filing's first."""
    found = [gap for filing in progress.covered for gap in _of_filing(progress, filing)]
    found += [gap for edition in progress.editions for gap in _of_items(edition)]
    found += (*_not_compared(progress), *_behind(progress))
    for slot, job in progress.failed.items():
        step = progress.steps[slot]
        accession = step.filing.accession if step.filing else None
        found.append(Gap(accession, f"Could not {step.describe()}. {_cause(job)}"))
    order = {filing.accession: position for position, filing in enumerate(progress.covered)}
    found.sort(key=lambda gap: -order.get(gap.accession or "", len(order)))
    if not any(filing.spec.is_annual for filing in progress.covered):
        found.insert(
            0,
            Gap(
                None,
                "No annual report is on record, so little is told of the business.",
            ),
        )
    annual = [filing for filing in progress.covered if filing.spec.is_annual and filing.parse_id]
    if annual and not progress.is_recent(annual[-1]):
        too_old = f"The {annual[-1].label} is too old to tell of the business and its risks today."
        found.insert(0, Gap(annual[-1].accession, too_old))
    return [*(Gap(None, text) for text in progress.listing_gaps), *found]


def of_chapters(progress: Progress, chapters: Sequence[Chapter]) -> Iterator[Gap]:
    """Every company has risks, so a page without any must say why."""
    steps = (step for step in progress.steps.values() if step.subject is Subject.RISKS)
    read = [s.filing for s in steps if s.filing and s.filing.spec.is_annual]
    is_told = any(chapter.key is ChapterKey.RISKS for chapter in chapters)
    if read and progress.is_recent(read[0]) and not is_told:
        cause = "only those found with a size or a recent event are quoted, so read the Item"
        yield Gap(read[0].accession, f"No risk factor of the {read[0].label} is told: {cause}.")


def of_writers(pieces: Sequence[Piece]) -> Iterator[Gap]:
    """One line for each kind of mishap, since a host that is unwell spoils many pieces alike."""
    if faults := [piece.fault for piece in pieces if piece.fault]:
        quoted = f"Quotations stand in for {len(faults)} of the pieces until they can be written."
        yield Gap(None, f"{quoted} {faults[0].rstrip('.')}.")
    if notices := [piece.notice for piece in pieces if piece.notice]:
        local = f"Overflow failed for {len(notices)} of the pieces, so they were written locally."
        yield Gap(None, f"{local} {_sentence(notices[0])}")


def _of_filing(progress: Progress, filing: Filing) -> Iterator[Gap]:
    name = f"The {filing.label} ({filing.accession})"
    jobs = (j for j in progress.given_up.values() if j.params.get("accession") == filing.accession)
    cause = next(map(_cause, jobs), "")
    if filing.state is FilingState.LISTED:
        yield Gap(filing.accession, f"{name} has not been read. {cause}".strip())
    elif filing.gap:
        extent = "is missing" if filing.state is FilingState.GAP else "is incomplete"
        yield Gap(filing.accession, f"{name} {extent}. {_sentence(filing.gap)}")
    if filing.state is FilingState.STORED and filing.spec.shortfall:
        yield Gap(filing.accession, f"{name} is read only in part. {filing.spec.shortfall}")
    if filing.state is FilingState.STORED and filing.accession not in progress.comparisons:
        missed = "has not been compared with the prior filing or searched for flags"
        yield Gap(filing.accession, f"{name} {missed}. {cause}".strip())


def _not_compared(progress: Progress) -> Iterator[Gap]:
    for filing in latest_reports(progress):
        summary = progress.comparisons[filing.accession]
        if not summary.earlier:
            cause = "the report before it is not on record"
        elif not summary.items:
            cause = "no Item of it could be compared"
        else:
            continue
        yield Gap(filing.accession, f"What changed in the {filing.label} is not told: {cause}.")


def _behind(progress: Progress) -> Iterator[Gap]:
    """Releases may run on for quarters past the last report that is on record."""
    for filing in latest_reports(progress)[:1]:
        is_overdue = (progress.as_of or filing.filed) - filing.filed > _LONGEST_BETWEEN_REPORTS
        if is_overdue and not filing.spec.is_foreign:
            yield Gap(
                filing.accession,
                f"No report after the {filing.label} is on record, so risks and legal matters "
                f"are as they stood on {day_named(filing.filed)}.",
            )


def _of_items(edition: Edition) -> Iterator[Gap]:
    original, items = edition.original, edition.items()
    if original.spec.is_periodic and not is_periodic_report(edition):
        yield Gap(original.accession, f"The {original.label} amends a filing that was not read.")
        return
    subjects = summarised_items(original.spec) or dict.fromkeys(items, Subject.EVENT)
    faulty: dict[tuple[Filing, SectionStatus, str], list[str]] = {}
    for item, subject in subjects.items():
        if item in items:
            filing, outline = items[item]
            # Results are read from the release that is attached, and not from the Item.
            is_a_release = filing.spec.item(item).theme is Theme.RESULTS_RELEASE
            is_harmless = is_a_release and outline.status is SectionStatus.UNCERTAIN
            if outline.status in _FAULTS and not is_harmless:
                name = f"{item} ({TITLES.get(subject, outline.title)})"
                faulty.setdefault((filing, outline.status, outline.reason), []).append(name)
        elif subject in _REQUIRED:
            yield Gap(original.accession, f"Item {item} was not found in the {original.label}.")
    for (filing, status, reason), names in faulty.items():
        noun, verb = ("Items", "are") if len(names) > 1 else ("Item", "is")
        what = f"{noun} {listed(names)} of the {filing.label} {verb} {_FAULTS[status]}."
        yield Gap(filing.accession, f"{what} {_sentence(reason)}".strip())


def _cause(job: Job) -> str:
    said = _sentence(job.error.splitlines()[0]) if job.error else "The job was cancelled."
    return f"{said} Try again with `tieout jobs retry {job.id}`."


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:].rstrip('.')}." if text else ""
