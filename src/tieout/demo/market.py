"""Invented market messages for the two invented companies of `tieout demo`."""

from tieout.advisory import intake, policy, service
from tieout.advisory.messages import Factor, Recommendation, Signal, milliseconds
from tieout.advisory.policy import NoteProvider, Overrides, Policy, TriggerMode
from tieout.db import Connection, fetch_value

_SWITCHED_ON = Overrides(
    enabled=True,
    worker_enabled=True,
    trigger_mode=TriggerMode.EVENT_DRIVEN,
    provider=NoteProvider.QUOTE,
)
_SIGNALS = {
    "XMPLA": (
        -0.78,
        "short",
        0.86,
        {"earnings revisions": -0.41, "momentum": -0.29, "value": -0.08},
    ),
    "XMPLB": (0.82, "long", 0.91, {"momentum": 0.46, "earnings revisions": 0.4, "value": -0.04}),
}
_RECOMMENDATIONS = {
    "XMPLA": ("sell", 400, "Estimates are falling faster than the price."),
    "XMPLB": ("buy", 250, "Momentum and estimates are rising together."),
}


def switch_on_and_feed(conn: Connection) -> list[int]:
    """Turn the service on in this store, with no model. Returns the jobs of the sample notes."""
    policy.override(conn, _SWITCHED_ON)
    ts = milliseconds(fetch_value(conn, "SELECT now()"))
    messages: list[Signal | Recommendation] = []
    for symbol, (score, direction, confidence, parts) in _SIGNALS.items():
        action, quantity, rationale = _RECOMMENDATIONS[symbol]
        factors = [Factor(name=name, weight=1 / 3, contribution=c) for name, c in parts.items()]
        about = {"symbol": symbol, "ts": ts, "confidence": confidence}
        signal = {"score": score, "direction": direction, "factors": factors}
        advice = {"action": action, "suggestedQty": quantity, "rationale": rationale}
        messages.append(Signal.model_validate(about | signal))
        messages.append(Recommendation.model_validate(about | advice | {"signalScore": score}))
    intake.take(conn, Policy(), messages)
    return [service.request_now(conn, Policy(), symbol).id for symbol in _SIGNALS]
