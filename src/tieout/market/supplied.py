"""Terms of a screen that are not in the statements. To offer one, add it to `SUPPLIED`."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import partial

from tieout.changes import store as changes
from tieout.changes.models import FlagKind, Summary
from tieout.core.amounts.models import Unit
from tieout.core.forms import form_spec, is_amendment
from tieout.db import Connection
from tieout.market import store
from tieout.market.models import FilingRemark, LapseKind
from tieout.ownership import figures as insiders
from tieout.ownership import store as ownership
from tieout.ownership import totals, wording
from tieout.ownership.activity import trades_in
from tieout.ownership.models import InsiderTrade

_TRADES_SHOWN = 5
_TWO_YEARS = timedelta(days=730)
_THIRTEEN_MONTHS = timedelta(days=396)


@dataclass(frozen=True, slots=True)
class SuppliedValue:
    value: Decimal
    remarks: tuple[FilingRemark, ...] = ()
    """The filings that it rests on."""


Supply = Mapping[int, SuppliedValue]


@dataclass(frozen=True)
class SuppliedTerm:
    label: str
    definition: str
    unit: Unit
    """Money is in US dollars."""
    read: Callable[[Connection, Collection[int], date], Supply]
    """For these CIKs, from what had been filed by the day. One that is left out lacks the term."""


_NONE = SuppliedValue(Decimal(0))


def _lapses(
    told: LapseKind, seen: LapseKind, conn: Connection, ciks: Collection[int], day: date
) -> Supply:
    """What the company `told`, and what its figures show when it told of nothing."""
    found = dict.fromkeys(ciks, _NONE)
    for cik, lapses in store.lapses(conn, ciks, (told, seen), day - _TWO_YEARS, day).items():
        remarks = tuple(FilingRemark(e.text, e.accession, e.form, e.filed) for e in lapses)
        count = sum(lapse.kind is told for lapse in lapses) or len(lapses)
        found[cik] = SuppliedValue(Decimal(count), remarks)
    return found


def _compared(conn: Connection, ciks: Collection[int], day: date) -> dict[int, list[Summary]]:
    by_cik = defaultdict(list)
    for summary in changes.summaries_between(conn, ciks, day - _THIRTEEN_MONTHS, day):
        by_cik[summary.cik].append(summary)
    return by_cik


def _text_changed(conn: Connection, ciks: Collection[int], day: date) -> Supply:
    found = {}
    for cik, summaries in _compared(conn, ciks, day).items():
        for each in summaries:
            if each.earlier and form_spec(each.form).is_annual and not is_amendment(each.form):
                text = f"{each.share:.1%} of the words differ from the annual report before."
                remark = FilingRemark(text, each.accession, each.form, each.filed)
                found[cik] = SuppliedValue(Decimal(f"{each.share:.6f}"), (remark,))
    return found


def _flags(
    kinds: Collection[FlagKind], conn: Connection, ciks: Collection[int], day: date
) -> Supply:
    found = {}
    for cik, summaries in _compared(conn, ciks, day).items():
        latest = {kind: each for each in summaries for kind in each.flags if kind in kinds}
        remarks = tuple(
            FilingRemark(f"It states a {kind}.", each.accession, each.form, each.filed)
            for kind, each in latest.items()
        )
        found[cik] = SuppliedValue(Decimal(len(remarks)), remarks)
    return found


def _flag(kind: FlagKind) -> SuppliedTerm:
    definition = f"For a researched company, 1 if a filing of the last year states a {kind}."
    return SuppliedTerm(kind.capitalize(), definition, Unit.NUMBER, partial(_flags, [kind]))


def _insider_figure(
    key: str, months: int, conn: Connection, ciks: Collection[int], day: date
) -> Supply:
    # Two months more, for a cluster that began before the period.
    since, found = totals.months_before(day, months + 2), {}
    for cik in ownership.covered(conn, ciks, day):
        period = totals.last_months(ownership.activity(conn, cik, day, since=since), months)
        figure = insiders.figure_in(period, key)
        if figure.amount:
            largest = sorted(trades_in(figure.transactions), key=lambda each: -(each.value or 0))
            remarks = tuple(map(_remark_on, largest[:_TRADES_SHOWN]))
            found[cik] = SuppliedValue(figure.amount.value, remarks)
    return found


def _remark_on(trade: InsiderTrade) -> FilingRemark:
    filing, text = trade.first.filing, wording.of_trade(trade).text
    return FilingRemark(text, filing.accession or "", filing.report.form, filing.filed)


def _insider_term(key: str, months: int) -> SuppliedTerm:
    label = f"{insiders.LABELS[key]}, {months} months"
    definition = f"For a company whose insiders' forms are stored: {label}."
    return SuppliedTerm(
        label, definition, insiders.unit_of(key), partial(_insider_figure, key, months)
    )


SUPPLIED: dict[str, SuppliedTerm] = {
    "late_filings": SuppliedTerm(
        label="Late filings",
        definition="Notices of a late report in two years or, with none, reports that came late.",
        unit=Unit.NUMBER,
        read=partial(_lapses, LapseKind.LATE_NOTICE, LapseKind.LATE_REPORT),
    ),
    "restatements": SuppliedTerm(
        label="Restatements",
        definition="Notices in two years that statements cannot be relied on or, with none, "
        "filings that changed an earlier net income by over 2%.",
        unit=Unit.NUMBER,
        read=partial(_lapses, LapseKind.NON_RELIANCE, LapseKind.RESTATED),
    ),
    "text_changed": SuppliedTerm(
        label="Text changed",
        definition="For a researched company, the share of its annual report that changed.",
        unit=Unit.PERCENT,
        read=_text_changed,
    ),
    "flags": SuppliedTerm(
        label="Flags",
        definition="For a researched company, how many kinds of flag the last year’s filings have.",
        unit=Unit.NUMBER,
        read=partial(_flags, list(FlagKind)),
    ),
    "material_weakness": _flag(FlagKind.MATERIAL_WEAKNESS),
    "going_concern": _flag(FlagKind.GOING_CONCERN),
    "auditor_change": _flag(FlagKind.AUDITOR_CHANGE),
    **{key: _insider_term(key, 12) for key in insiders.LABELS},
    **{f"{key}_3m": _insider_term(key, 3) for key in insiders.LABELS},
}
