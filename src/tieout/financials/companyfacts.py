"""Read the SEC's company facts: every version of every standard fact that a company filed."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from pydantic import TypeAdapter, ValidationError

from tieout.errors import PermanentError
from tieout.filings.models import Company
from tieout.financials.models import FiledFact


@dataclass(slots=True)
class _Entry:
    end: date
    val: Decimal | None
    accn: str
    form: str
    filed: date
    start: date | None = None
    fy: int | None = None
    fp: str | None = None


@dataclass
class _Concept:
    units: dict[str, list[_Entry]]


@dataclass
class _Reply:
    cik: int = 0
    entityName: str | None = None  # noqa: N815
    facts: dict[str, dict[str, _Concept]] = field(default_factory=dict)


_REPLY = TypeAdapter(_Reply)


def read(content: bytes) -> list[FiledFact]:
    return read_with_company(content, "Fetch them again with `tieout ingest`.")[1]


def read_with_company(content: bytes | str, next_step: str) -> tuple[Company, list[FiledFact]]:
    try:
        reply = _REPLY.validate_json(content)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        place = ".".join(map(str, first["loc"])) or "the top"
        raise PermanentError(
            f"The company facts are not in the SEC's format (at {place}: {first['msg']}). "
            + next_step
        ) from error
    return Company(reply.cik, reply.entityName or ""), [
        FiledFact(
            f"{taxonomy}:{name}",
            unit,
            entry.start,
            entry.end,
            entry.val,
            entry.accn,
            entry.form,
            entry.filed,
            entry.fy or None,
            entry.fp or None,
        )
        for taxonomy, concepts in reply.facts.items()
        for name, concept in concepts.items()
        for unit, entries in concept.units.items()
        for entry in entries
        if entry.val is not None
    ]
