"""What a redline says besides the comparison."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from tieout.filings.naming import name_key
from tieout.parsing.models import Cover, ParsedFiling


@dataclass(frozen=True)
class RedlineCaption:
    title: str
    subtitle: str
    warnings: Sequence[str] = ()
    topic_notes: Mapping[str, str] = field(default_factory=dict)
    """By the topic's key."""


def of_files(old_name: str, old: ParsedFiling, new_name: str, new: ParsedFiling) -> RedlineCaption:
    warnings = list(_doubts(old.cover, new.cover))
    for name, filing in ((old_name, old), (new_name, new)):
        warnings += (f"{name}: {warning}" for warning in filing.warnings)
    return RedlineCaption(
        title=_company(old.cover, new.cover) or new_name,
        subtitle=f"{_label(new.cover, new_name)}, compared with {_label(old.cover, old_name)}",
        warnings=warnings,
    )


def _company(old: Cover, new: Cover) -> str | None:
    is_one_filer = old.cik and old.cik == new.cik
    if is_one_filer and old.company and name_key(old.company) != name_key(new.company or ""):
        return new.company and f"{new.company}, formerly {old.company}"
    return new.company


def _doubts(old: Cover, new: Cover) -> Iterator[str]:
    if old.cik and new.cik and old.cik != new.cik:
        yield f"These are filings of different companies, CIK {old.cik} and CIK {new.cik}."
    if old.period_end and new.period_end and old.period_end > new.period_end:
        yield "OLD is for a later period than NEW, so what was added shows as removed."


def _label(cover: Cover, file_name: str) -> str:
    return f"{cover.form} for {cover.period_end}" if cover.period_end else file_name
