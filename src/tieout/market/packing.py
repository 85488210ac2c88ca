"""A company's standard values and the list of its reports, as one stored value."""

from collections.abc import Collection, Sequence

import msgspec

from tieout.financials.standard.packing import PackedValues, pack, unpack
from tieout.financials.standard.versions import StandardValues
from tieout.market.periods import PeriodReported

_DECODER = msgspec.msgpack.Decoder(tuple[PackedValues, list[PeriodReported]])


def packed(values: StandardValues, reports: Sequence[PeriodReported]) -> bytes:
    return msgspec.msgpack.encode((pack(values), reports))


def unpacked(
    content: bytes, metrics: Collection[str]
) -> tuple[StandardValues, list[PeriodReported]]:
    whole, reports = _DECODER.decode(content)
    wanted = {key: line for key, line in whole.lines.items() if key in metrics}
    return unpack(PackedValues(whole.outline, wanted)), reports
