"""The macros and styles that the site and the files share, and the files themselves."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, Protocol

from jinja2 import BaseLoader, ChoiceLoader, Environment, PackageLoader, StrictUndefined

from tieout.changes.captions import RedlineCaption
from tieout.changes.models import Comparison
from tieout.render import highlights

if TYPE_CHECKING:
    from tieout.render.charts import Chart
    from tieout.research.models import Citation
    from tieout.research.report.models import Part, Report


class ReportLinks(Protocol):
    """Where a report's links lead, which is all that differs between the site and a file."""

    def citation(self, cited: "Citation", *of_the_same_block: "Citation") -> str | None: ...

    def figure(self, row: str, column: str) -> str | None:
        """For a cell of the table that no stored filing shows."""

    def redline(self, part: "Part") -> str | None: ...


@dataclass(frozen=True)
class _WithinFile:
    report: "Report"

    def citation(self, cited: "Citation", *of_the_same_block: "Citation") -> str | None:
        place = (cited.accession, cited.parse_id, cited.block_id)
        held = (s for s in self.report.sources if (s.accession, s.parse_id, s.block_id) == place)
        return next((f"#source-{source.number}" for source in held), None)

    def figure(self, row: str, column: str) -> None:
        return None

    def redline(self, part: "Part") -> None:
        return None


def environment(*more: BaseLoader, ids: Iterable[object] | None = None) -> Environment:
    """Everything is escaped. `ids` must not repeat within what ends up on one page."""
    shared = (PackageLoader("tieout.render"), PackageLoader("tieout.render", "static"))
    templates = Environment(
        loader=ChoiceLoader([*more, *shared]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    unused = iter(ids or count(1))
    templates.globals.update(highlights=highlights, unique_id=lambda: f"u{next(unused)}")
    return templates


def report_html(report: "Report", charts: Sequence["Chart"] = ()) -> str:
    """One file that needs nothing else."""
    template = environment().get_template("report_file.html")
    return template.render(report=report, charts=charts, to=_WithinFile(report))


def redline_html(comparison: Comparison, caption: RedlineCaption, *, side_by_side: bool) -> str:
    template = environment().get_template("redline_file.html")
    return template.render(comparison=comparison, caption=caption, side_by_side=side_by_side)
