"""Which pieces a company's report is made of, and what each rests on. It reads no filing text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from tieout.changes.models import Summary
from tieout.core.forms import FormSpec, Theme, item_name
from tieout.filings.editions import Edition
from tieout.filings.models import Filing, ItemOutline
from tieout.parsing.models import SectionStatus
from tieout.research.models import Stage, Subject

_SUBJECTS = {
    Theme.BUSINESS: Subject.BUSINESS,
    Theme.DISCUSSION: Subject.RESULTS,
    Theme.RISKS: Subject.RISKS,
    Theme.LEGAL: Subject.LEGAL,
}
TITLES = {
    Subject.BUSINESS: "Business",
    Subject.RESULTS: "Results",
    Subject.RISKS: "Risks",
    Subject.LEGAL: "Legal proceedings",
}
BOTTOM_LINE = "The bottom line"
# A list of exhibits and a table of votes have no prose to summarise.
_TABULAR = (Theme.EXHIBITS, Theme.VOTES)
# Of the events that are not grave, only the latest are summarised.
_ROUTINE_EVENTS = 6
_TOP_TOPICS = 6


@dataclass(frozen=True)
class Step:
    slot: str
    stage: Stage
    subject: Subject
    title: str
    filing: Filing | None = None
    item: str = ""
    """The Item of `filing` that a section summary reads."""
    position: int = 0
    """Of a change's topic among the top ones."""
    comparison: str = ""
    """The fingerprint of the comparison that holds that topic."""
    needs: tuple[str, ...] = ()
    """The slots whose claims it is written from, the most recent filing's first."""

    def describe(self) -> str:
        if self.filing is None:
            return f'write "{self.title}"'
        if self.stage is Stage.CHANGE:
            return f"summarise change {self.position + 1} in the {self.filing.label}"
        item = f"{item_name(self.item)} of " if self.item else ""
        return f"summarise {item}the {self.filing.label}"


def steps(editions: Sequence[Edition], comparisons: Mapping[str, Summary]) -> list[Step]:
    """Each after those that it needs."""
    newest_first = sorted(editions, key=lambda edition: recency(edition.original), reverse=True)
    periodic = [e for e in newest_first if is_periodic_report(e)]
    events = _events(e for e in newest_first if e.original.spec.is_current)
    by_filing = [list(_of_filing(edition, comparisons)) for edition in periodic]
    # The latest 10-K and the 10-Qs since tell how things stand; earlier ones are history.
    years = (n for n, e in enumerate(periodic, 1) if e.original.spec.is_annual)
    present = next(years, len(periodic))
    standing = [step for filing in by_filing[:present] for step in filing]
    lower = [step for filing in by_filing for step in filing]
    earnings = _since_the_year(events, standing)
    events = [s for s in events if s.subject is not Subject.EARNINGS or s in earnings]
    chapters = [step for step in _of_company(standing, lower, earnings) if step.needs]
    leading = [step for step in chapters if step.subject is not Subject.OVERVIEW]
    syntheses = [step for step in standing if step.stage is Stage.FILING]
    needs = _slots(leading + syntheses[:1])
    intro = Step("intro", Stage.INTRO, Subject.OVERVIEW, BOTTOM_LINE, needs=needs)
    return [*lower, *events, *chapters, *([intro] if leading else [])]


def summarised_items(form: FormSpec) -> dict[str, Subject]:
    """The Items of a periodic report that are summarised, in the order of their chapters."""
    found = ((form.item_about(theme), subject) for theme, subject in _SUBJECTS.items())
    return {item.id: subject for item, subject in found if item}


def is_periodic_report(edition: Edition) -> bool:
    """An amendment without its original is one only if it restates what a report summarises."""
    original = edition.original
    if not original.spec.is_periodic:
        return False
    summarised = summarised_items(original.spec)
    return not original.is_amendment or any(item in summarised for item in edition.items())


def recency(filing: Filing) -> tuple[date, date, str]:
    """Orders filings by the period that they report, however late they were filed."""
    return filing.period_end or filing.filed, filing.filed, filing.accession


def _of_filing(edition: Edition, comparisons: Mapping[str, Summary]) -> Iterator[Step]:
    original, items = edition.original, edition.items()
    sections = [
        _section(*items[item], subject, TITLES[subject])
        for item, subject in summarised_items(original.spec).items()
        if item in items and _is_readable(items[item][1])
    ]
    changes = list(_changes(original, comparisons))
    yield from sections
    yield from changes
    for amendment in edition.amendments:
        yield from _changes(amendment, comparisons)
    if sections:
        slot, needs = f"{original.accession}/synthesis", _slots([*sections, *changes])
        yield Step(slot, Stage.FILING, Subject.OVERVIEW, original.label, original, needs=needs)


def _changes(filing: Filing, comparisons: Mapping[str, Summary]) -> Iterator[Step]:
    if compared := comparisons.get(filing.accession):
        for position in range(min(compared.topics, _TOP_TOPICS)):
            yield Step(
                f"{filing.accession}/change/{position + 1}",
                Stage.CHANGE,
                Subject.CHANGE,
                "What changed",
                filing,
                position=position,
                comparison=compared.fingerprint,
            )


def _events(newest_first: Iterable[Edition]) -> list[Step]:
    earnings, events = [], []
    routine = 0
    for edition in newest_first:
        for number, (filing, outline) in edition.items().items():
            item = filing.spec.item(number)
            if item.theme in _TABULAR or not _is_readable(outline):
                continue
            if item.theme is Theme.RESULTS_RELEASE:
                earnings.append(_section(filing, outline, Subject.EARNINGS, "Earnings release"))
            elif item.is_grave or routine < _ROUTINE_EVENTS:
                events.append(_section(filing, outline, Subject.EVENT, outline.title))
                routine += not item.is_grave
    return [*earnings, *events]


def _since_the_year(events: Sequence[Step], standing: Sequence[Step]) -> list[Step]:
    """The releases since the latest annual report or, if there is none, the one before it."""
    releases = [step for step in events if step.subject is Subject.EARNINGS]
    annual = [_filed(step) for step in standing if step.filing and step.filing.spec.is_annual]
    since = [step for step in releases if _filed(step) > min(annual, default=date.min)]
    return since or releases[:1]


def _of_company(
    standing: Sequence[Step], lower: Sequence[Step], releases: Sequence[Step]
) -> Iterator[Step]:
    for subject, title in TITLES.items():
        sections = [step for step in standing if step.subject is subject]
        if subject is Subject.RESULTS:
            yield from _history(lower) if not sections else ()
            reports = sections[:1] + sections[1:][-1:]
            sections = sorted([*reports, *releases], key=_filed, reverse=True)
        yield Step(f"company/{subject}", Stage.COMPANY, subject, title, needs=_slots(sections))


def _history(lower: Sequence[Step]) -> Iterator[Step]:
    """Earlier years are told only when the latest one's results could not be read."""
    needs = _slots(step for step in lower if step.stage is Stage.FILING)
    yield Step("company/history", Stage.COMPANY, Subject.OVERVIEW, "Earlier periods", needs=needs)


def _filed(step: Step) -> date:
    return step.filing.filed if step.filing else date.min


def _section(filing: Filing, outline: ItemOutline, subject: Subject, title: str) -> Step:
    slot = f"{filing.accession}/item/{outline.item}"
    return Step(slot, Stage.SECTION, subject, title, filing, outline.item)


def _is_readable(outline: ItemOutline) -> bool:
    return outline.status is not SectionStatus.POINTER and outline.words > 0


def _slots(needed: Iterable[Step]) -> tuple[str, ...]:
    return tuple(step.slot for step in needed)
