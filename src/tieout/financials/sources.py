"""Which filing a figure is from, before its block and cell are known."""

from tieout.core.figures import FigureSource, Origin
from tieout.filings.models import Filing
from tieout.parsing.models import Cover


def source_of(filing: Filing) -> FigureSource:
    return FigureSource(
        origin=Origin.TABLE,
        accession=filing.accession,
        form=filing.form,
        filed=filing.filed,
        parse_id=filing.parse_id,
    )


def source_on(cover: Cover) -> FigureSource:
    """For a filing that is not stored."""
    return FigureSource(
        origin=Origin.TABLE, accession=cover.accession, form=cover.form, filed=cover.filed
    )
