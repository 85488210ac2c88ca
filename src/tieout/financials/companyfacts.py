"""Read the SEC's company facts: every version of every standard fact that a company filed."""

from datetime import date
from decimal import Decimal
from typing import NotRequired

from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypedDict

from tieout.errors import PermanentError
from tieout.financials.models import FiledFact


class _Entry(TypedDict):
    start: NotRequired[date | None]
    end: date
    val: Decimal | None
    accn: str
    form: str
    filed: date
    fy: NotRequired[int | None]
    fp: NotRequired[str | None]


class _Concept(TypedDict):
    units: dict[str, list[_Entry]]


class _Reply(TypedDict):
    facts: NotRequired[dict[str, dict[str, _Concept]]]


_REPLY = TypeAdapter(_Reply)


def read(content: bytes) -> list[FiledFact]:
    try:
        reply = _REPLY.validate_json(content)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        place = ".".join(map(str, first["loc"])) or "the top"
        raise PermanentError(
            f"The company facts are not in the SEC's format (at {place}: {first['msg']}). "
            "Fetch them again with `tieout ingest`."
        ) from error
    return [
        FiledFact(
            f"{taxonomy}:{name}",
            unit,
            entry.get("start"),
            entry["end"],
            entry["val"],
            entry["accn"],
            entry["form"],
            entry["filed"],
            entry.get("fy") or None,
            entry.get("fp") or None,
        )
        for taxonomy, concepts in reply.get("facts", {}).items()
        for name, concept in concepts.items()
        for unit, entries in concept["units"].items()
        for entry in entries
        if entry["val"] is not None
    ]
