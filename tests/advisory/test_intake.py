import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.advisory import NOON, ON, feed, now, recommendation, signal, waiting
from tieout.advisory import intake, store, triggers
from tieout.advisory.messages import SIGNALS, Recommendation, Signal
from tieout.advisory.models import Rejection, Tracked
from tieout.advisory.policy import TriggerMode
from tieout.jobs import records


def triggered(*messages, policy=ON):
    """Whether the last of them calls for a note, when the others have had theirs."""
    tracked = Tracked("ACME")
    for message in messages:
        kind = Recommendation if "action" in message else Signal
        noted = replace(tracked, noted_revision=tracked.revision)
        tracked = triggers.fold(noted, kind.model_validate(message), policy)
    return tracked.is_owed_a_note


def read(message):
    body = message if isinstance(message, bytes) else json.dumps(message).encode()
    return intake.read(SIGNALS, body, "here")


@pytest.mark.parametrize(
    ("score", "confidence", "expected"),
    [(0.71, 0.81, True), (-0.71, 0.81, True), (0.7, 0.9, False), (0.9, 0.8, False)],
)
def test_a_signal_must_be_over_both_thresholds(score, confidence, expected):
    assert triggered(signal(score=score, confidence=confidence)) is expected


@pytest.mark.parametrize(
    ("advised", "expected"),
    [
        ([("buy", 100)], True),
        ([("hold", 100)], False),
        ([("buy", 100), ("hold", 100)], True),
        ([("buy", 100), ("buy", 121)], True),
        ([("buy", 100), ("buy", 79)], True),
        ([("buy", 100), ("buy", 120)], False),
        ([("buy", 0.35), ("buy", 0.42)], False),
        ([("buy", 0), ("buy", 1)], True),
        ([("hold", None), ("hold", 0)], False),
    ],
)
def test_a_recommendation_must_change_its_action_or_move_over_a_fifth(advised, expected):
    assert triggered(*(recommendation("ACME", *each) for each in advised)) is expected


def test_thresholds_are_settings():
    keen = replace(ON, score_threshold=0.2, confidence_threshold=0.5, quantity_threshold=0.01)

    assert triggered(signal(score=0.3, confidence=0.6), policy=keen)
    assert triggered(recommendation(), recommendation(quantity=102), policy=keen)


def test_a_strong_signal_that_only_repeats_itself_needs_no_second_note():
    assert not triggered(signal(), signal())
    assert triggered(signal(), signal(score=0.95))


@pytest.mark.parametrize(
    "policy",
    [
        replace(ON, enabled=False),
        replace(ON, trigger_mode=TriggerMode.MANUAL),
        replace(ON, trigger_mode=TriggerMode.ON_DEMAND_UI),
    ],
)
def test_otherwise_than_event_driven_messages_are_kept_and_trigger_nothing(db, conn, policy):
    feed(db, signal(), recommendation(), base=policy)

    tracked = store.tracked(conn, "ACME")
    assert (tracked.signal.score, tracked.recommendation.action) == (0.9, "buy")
    assert waiting(conn) == []


@given(st.lists(st.integers(0, 20), min_size=1))
def test_the_latest_signal_wins_in_any_order_with_any_repeats(order):
    tracked = Tracked("ACME")
    for step in order:
        message = Signal.model_validate(signal(score=step / 20, ts=NOON + step))
        tracked = triggers.fold(tracked, message, ON)

    assert tracked.signal.score == max(order) / 20


def test_a_burst_makes_one_job_that_waits_for_the_rest_of_it(db, conn):
    patient = replace(ON, debounce_seconds=30)
    burst = [signal(score=0.8 + step / 1000) for step in range(20)]

    enqueued = [feed(db, *burst[:10], base=patient)]
    enqueued += [feed(db, message, base=patient) for message in [*burst[10:], recommendation()]]

    [job] = records.listing(conn)
    assert sum(enqueued) == 1
    assert (job.scheduled_at - job.created_at).total_seconds() == 30
    assert store.tracked(conn, "ACME").signal.score == burst[-1]["score"]


def test_replayed_and_late_messages_change_nothing(db, conn):
    late, latest = signal(score=-0.9), signal(score=0.1)
    feed(db, latest)
    before = store.tracked(conn, "ACME")

    feed(db, late, latest, latest | {"score": 0.99})

    assert store.tracked(conn, "ACME") == before
    assert waiting(conn) == []


def test_spellings_of_a_symbol_are_one_symbol(db, conn):
    feed(db, signal("brk.b"), signal(" BRK/B", 0.8), recommendation("$BRK-B"))

    assert waiting(conn) == ["BRK-B"]
    assert store.tracked(conn, "BRK-B").signal.score == 0.8


def test_batches_that_overlap_neither_deadlock_nor_double_a_job(db, conn):
    symbols = [f"S{number}" for number in range(60)]
    batches = [[signal(s, 0.8 + n / 100) for s in symbols[:: (-1) ** n]] for n in range(6)]

    with ThreadPoolExecutor(6) as threads:
        enqueued = sum(threads.map(lambda batch: feed(db, *batch), batches))

    assert enqueued == 60
    assert {store.tracked(conn, s).signal.score for s in symbols} == {batches[-1][0]["score"]}


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        (b"", "Invalid JSON"),
        (b"\xff\x00", "Invalid JSON"),
        (b"[" * 5000, "Invalid JSON"),
        (b"[]", "the message: Input should be an object"),
        (b" " * 70_000, "over the limit of 64 KB"),
        (signal(score=1.5), "score: Input should be less than or equal to 1"),
        (signal(confidence=float("nan")), "confidence: Input should be"),
        (signal(direction="up"), "direction: Input should be 'long', 'short' or 'neutral'"),
        (signal("A\nB"), "symbol: a symbol is up to 24"),
        (signal(""), "symbol: a symbol is up to 24"),
        (signal(ts=NOON // 1000), "ts: it is before 2001; give epoch milliseconds"),
        (signal(ts=now() + 86_400_000), "ts: it is in the future"),
        (signal(factors=[{"name": "x"}]), "factors.0.weight: Field required"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_message_is_refused_with_its_cause(message, reason):
    assert reason in read(message).reason


def test_a_message_as_producers_really_write_it_reads_as_a_clean_one():
    clean = signal(ts=NOON)
    loose = clean | {"symbol": " acme ", "direction": "LONG", "score": "0.9", "ts": float(NOON)}

    assert read(loose | {"venue": "XNAS"}) == read(clean)
    assert read(b"\xef\xbb\xbf" + json.dumps(clean, indent=2).encode() + b"\r\n") == read(clean)
    assert read(clean | {"factors": None}).factors == ()
    assert read(clean | {"ts": NOON + 0.25}) == read(clean)


def test_a_bad_message_is_recorded_and_costs_its_neighbours_nothing(db, conn):
    db.run(intake.take, ON, [read(signal("A")), read(b"{\0oops"), read(signal("B"))])

    [rejection] = store.rejections(conn)
    assert (rejection.topic, rejection.origin, rejection.excerpt) == (SIGNALS, "here", "{�oops")
    assert waiting(conn) == ["A", "B"]


def test_only_the_latest_rejections_are_kept(db, conn):
    db.run(intake.take, ON, [Rejection(SIGNALS, str(n), "bad", "") for n in range(1005)])

    kept = store.rejections(conn, 2000)
    assert (len(kept), kept[0].origin, kept[-1].origin) == (1000, "1004", "5")


def test_text_that_the_database_would_refuse_is_cleaned(db, conn):
    feed(db, recommendation(rationale="Up\0 and\n\x1b[31m away"))

    assert store.tracked(conn, "ACME").recommendation.rationale == "Up and [31m away"
