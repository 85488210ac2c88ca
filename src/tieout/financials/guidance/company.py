"""All that one company has guided."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from tieout.core.figures import Figure
from tieout.financials.display import HEADLINE
from tieout.financials.guidance.history import GuidanceHistory, histories_of, superseded
from tieout.financials.guidance.models import Guided, Outlook, Remark
from tieout.financials.guidance.outcomes import TrackRecord, records_of


@dataclass(frozen=True, kw_only=True)
class Guidance:
    histories: tuple[GuidanceHistory, ...] = ()
    """One for each target, the latest period first."""
    remarks: tuple[Remark, ...] = ()
    """Guidance in words alone, from the filings about the latest quarter."""

    @classmethod
    def of(cls, outlooks: Iterable[Outlook], actuals: Iterable[Figure] = ()) -> "Guidance":
        """`actuals` are oldest first."""
        outlooks = sorted(outlooks, key=lambda outlook: outlook.day)
        latest = max((o.reported.end for o in outlooks if o.reported), default=date.min)
        recent = (o for o in outlooks if o.reported and o.reported.end >= latest)
        remarks = {remark.text: remark for outlook in recent for remark in outlook.remarks}
        return cls(
            histories=tuple(histories_of(outlooks, actuals)), remarks=tuple(remarks.values())
        )

    @property
    def current(self) -> list[Guided]:
        """The newest guidance for each target, unless it is withdrawn or its period reported."""
        return [history.current for history in self.open if history.current]

    @property
    def open(self) -> list[GuidanceHistory]:
        """Of the periods still to be reported, the nearest first."""
        ahead = (history for history in self.histories if not history.is_over)
        return sorted(ahead, key=lambda history: history.guided.period.end)

    @property
    def settled(self) -> list[GuidanceHistory]:
        """Those with an actual to set against them."""
        return [history for history in self.histories if history.outcome]

    @property
    def just_settled(self) -> list[GuidanceHistory]:
        """Those of the latest quarter with any, and of its year."""
        settled = self.settled
        return [
            h for h in settled if h.guided.period.closing.is_same(settled[0].guided.period.closing)
        ]

    @property
    def records(self) -> list[TrackRecord]:
        return records_of((history.guided, history.outcome) for history in self.settled)

    def settled_by(self, accession: str | None) -> list[GuidanceHistory]:
        """The whole company's targets whose actuals this filing gives, its headline ones first."""
        return _headlines_first(
            h
            for h in self.histories
            if h.outcome and h.outcome.actual.source.accession == accession
        )

    def set_by(self, accession: str | None) -> list[GuidanceHistory]:
        """The whole company's targets on which this filing has the last word."""
        return _headlines_first(h for h in self.open if h.last.source.accession == accession)

    def superseding(self, accession: str, block_id: int) -> list[GuidanceHistory]:
        """The histories that have overtaken guidance which is printed in this block."""
        return self.overtaken_in(accession).get(block_id, [])

    def overtaken_in(self, accession: str) -> dict[int, list[GuidanceHistory]]:
        """The same for every block of a filing."""
        found = defaultdict[int, list[GuidanceHistory]](list)
        for step, history in superseded(self.histories):
            printed = (step.source, *step.also_at)
            for block_id in {s.block_id for s in printed if s.accession == accession}:
                if block_id is not None:
                    found[block_id].append(history)
        return dict(found)


def _headlines_first(histories: Iterable[GuidanceHistory]) -> list[GuidanceHistory]:
    whole = (history for history in histories if not history.guided.figure.scope)
    return sorted(whole, key=lambda history: history.guided.metric not in HEADLINE)
