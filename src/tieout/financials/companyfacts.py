"""Read the SEC's company facts: every version of every standard fact that a company filed."""

from collections.abc import Container
from datetime import date
from decimal import Decimal

import msgspec

from tieout.collector import collector_paused
from tieout.errors import PermanentError
from tieout.filings.models import Company
from tieout.financials.models import FiledFact


class _Entry(msgspec.Struct, gc=False):
    end: date
    val: Decimal | None
    accn: str
    form: str
    filed: date
    start: date | None = None
    fy: int | None = None
    fp: str | None = None


class _Concept(msgspec.Struct):
    units: dict[str, list[_Entry]]


class _Reply(msgspec.Struct, rename="camel"):
    cik: int | str = 0
    entity_name: str | None = None
    facts: dict[str, dict[str, msgspec.Raw]] = {}
    """A concept is decoded only if it is wanted."""


_REPLY, _CONCEPT = msgspec.json.Decoder(_Reply), msgspec.json.Decoder(_Concept, strict=False)


def read(content: bytes) -> list[FiledFact]:
    return read_with_company(content, "Fetch them again with `tieout ingest`.")[1]


@collector_paused()
def read_with_company(
    content: bytes | str, next_step: str, wanted: Container[str] | None = None
) -> tuple[Company, list[FiledFact]]:
    place, facts = "the top", list[FiledFact]()
    try:
        reply = _REPLY.decode(content)
        company = Company(int(reply.cik), reply.entity_name or "")
        for taxonomy, concepts in reply.facts.items():
            for name, raw in concepts.items():
                place = f"{taxonomy}:{name}"
                if wanted is None or place in wanted:
                    facts += _facts(place, _CONCEPT.decode(raw))
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise PermanentError(
            f"The company facts are not in the SEC's format (at {place}: {error}). {next_step}"
        ) from error
    return company, facts


def _facts(name: str, concept: _Concept) -> list[FiledFact]:
    return [
        FiledFact(
            name, unit, e.start, e.end, e.val, e.accn, e.form, e.filed, e.fy or None, e.fp or None
        )
        for unit, entries in concept.units.items()
        for e in entries
        if e.val is not None and e.val.is_finite()
    ]
