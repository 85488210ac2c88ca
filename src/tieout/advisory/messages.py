"""The messages that cross the edge, by Kafka or by HTTP: camelCase, with times in milliseconds."""

import re
import time
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from tieout.filings.naming import ticker_key
from tieout.text.printable import printable_line

SIGNALS = "market.signals"
RECOMMENDATIONS = "market.recommendations"
READY = "llm.advisory.ready"
WORKER_STATUS = "llm.worker.status"

_SYMBOL = re.compile(r"[$^]?[A-Z0-9][A-Z0-9 ./:=_&-]{0,23}", re.ASCII | re.IGNORECASE)
_EARLIEST = 10**12
_CLOCK_SKEW = 300_000


def milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


def moment_of(ts: int) -> datetime:
    return datetime.fromtimestamp(ts / 1000, UTC)


def checked_symbol(typed: str) -> str:
    if not _SYMBOL.fullmatch(typed.strip()):
        raise ValueError("a symbol is up to 24 letters, digits and marks, such as AAPL or BRK.B")
    return typed.strip().upper()


def _checked_time(ts: int) -> int:
    if ts < _EARLIEST:
        raise ValueError("it is before 2001; give epoch milliseconds, not seconds")
    # The latest message wins, so one from the future would mask all that follow it.
    if ts > time.time() * 1000 + _CLOCK_SKEW:
        raise ValueError("it is in the future; give epoch milliseconds, from a clock that is right")
    return ts


AnyCase = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)
_NullIsEmpty = BeforeValidator(lambda items: () if items is None else items)
Symbol = Annotated[str, AfterValidator(checked_symbol)]
_Whole = BeforeValidator(lambda ts: ts // 1 if isinstance(ts, float) else ts)
_Time = Annotated[int, _Whole, AfterValidator(_checked_time), Field(description="Epoch ms.")]
_Name = Annotated[str, Field(min_length=1, max_length=200), AfterValidator(printable_line)]
_Text = Annotated[str, Field(max_length=4000), AfterValidator(printable_line)]
_Number = Annotated[float, Field(ge=-1e12, le=1e12)]
_Score = Annotated[float, Field(ge=-1, le=1)]
_Share = Annotated[float, Field(ge=0, le=1)]
_Count = Annotated[int, Field(ge=0, lt=2**31)]


class Wire(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        allow_inf_nan=False,
    )


class _AboutSymbol(Wire):
    symbol: Symbol
    """As the feed spells it."""
    ts: _Time

    @property
    def key(self) -> str:
        return ticker_key(self.symbol)


class Factor(Wire):
    name: _Name
    weight: _Number
    contribution: _Number


class Signal(_AboutSymbol):
    score: _Score
    direction: Annotated[Literal["long", "short", "neutral"], AnyCase]
    confidence: _Share
    factors: Annotated[tuple[Factor, ...], Field(max_length=200), _NullIsEmpty] = ()


class Recommendation(_AboutSymbol):
    action: Annotated[Literal["buy", "sell", "hold"], AnyCase]
    suggested_qty: _Number | None = None
    rationale: _Text | None = None
    signal_score: _Score | None = None
    confidence: _Share | None = None


class WorkerStatus(Wire):
    event: Annotated[Literal["started", "completed", "error", "stopped"], AnyCase]
    session_id: _Name
    ts: _Time
    symbol: _Name | None = None
    job_id: int | _Name | None = None
    error: _Text | None = None
    jobs_processed: _Count | None = None
    jobs_failed: _Count | None = None
    exit_reason: _Name | None = None
    duration_ms: float | None = None


Message = Signal | Recommendation | WorkerStatus
INCOMING: dict[str, type[Message]] = {
    SIGNALS: Signal,
    RECOMMENDATIONS: Recommendation,
    WORKER_STATUS: WorkerStatus,
}


def reason_for(error: ValidationError) -> str:
    """The first few faults, each after the name of its field."""
    return "; ".join(
        f"{'.'.join(map(str, fault['loc'])) or 'the message'}: "
        + fault["msg"].removeprefix("Value error, ")
        for fault in error.errors()[:3]
    )
