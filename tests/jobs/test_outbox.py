from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import psycopg

from tieout.jobs import outbox


def numbers(events):
    return [event.payload["n"] for event in events]


def test_an_event_that_commits_late_is_not_skipped(conn, store_url):
    with psycopg.connect(store_url) as slow:
        outbox.publish(slow, "t", {"n": 1})
        outbox.publish(conn, "t", {"n": 2})
        first = outbox.read(conn, 0)

    assert numbers(first) == [2]
    assert numbers(outbox.read(conn, first[-1].position)) == [1]


def test_readers_that_race_with_writers_all_see_every_event_in_one_order(db):
    def follow():
        seen = []
        while len(seen) < 200:
            seen += db.run(outbox.read, seen[-1].position if seen else 0)
        return numbers(seen)

    with ThreadPoolExecutor(8) as pool:
        readers = [pool.submit(follow) for _ in range(3)]
        list(pool.map(lambda n: db.run(outbox.publish, "t", {"n": n}), range(200)))

    first, *others = [reader.result() for reader in readers]
    assert sorted(first) == list(range(200))
    assert others == [first, first]


def test_reading_by_topic(conn):
    for n, topic in enumerate("abab"):
        outbox.publish(conn, topic, {"n": n})
    assert numbers(outbox.read(conn, 0, topics=["b"])) == [1, 3]


def test_pruning_spares_unsent_events_and_positions_never_repeat(conn):
    for n in range(1, 5):
        outbox.publish(conn, "t", {"n": n})
    outbox.advance(conn, "bridge", 2)
    outbox.advance(conn, "bridge", 1)
    assert outbox.prune(conn) == 0
    outbox.prune(conn, timedelta())
    assert numbers(outbox.read(conn, 0)) == [3, 4]

    outbox.advance(conn, "bridge", 4)
    outbox.prune(conn, timedelta())
    outbox.publish(conn, "t", {"n": 5})
    assert numbers(outbox.read(conn, outbox.cursor(conn, "bridge"))) == [5]
