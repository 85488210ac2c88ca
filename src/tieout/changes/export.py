"""A comparison as plain data, for `--json` and for other programs."""

from collections.abc import Iterable
from dataclasses import asdict

from tieout.changes.models import Comparison, Entry, ItemShare, Passage, StoredComparison

_TOPIC_FIELDS = ("key", "title", "item", "place", "status", "rank")


def stored_to_json(stored: StoredComparison) -> dict[str, object]:
    return {
        "accession": stored.filing.accession,
        "form": stored.filing.form,
        "compared_with": [filing.accession for filing in stored.earlier],
        **to_json(stored.comparison),
    }


def entry_to_json(entry: Entry) -> dict[str, object]:
    return {
        "date": entry.day.isoformat(),
        "text": entry.text,
        "accession": entry.filing and entry.filing.accession,
        "items": _shares(entry.summary.items if entry.summary else ()),
        "flags": entry.summary.flags if entry.summary else (),
    }


def to_json(comparison: Comparison) -> dict[str, object]:
    owners = {c.rank: t for t in (*comparison.topics, *comparison.unchanged) for c in t.changes}
    return {
        "changes": [
            {
                "item": change.item,
                "kind": change.kind,
                "old": change.old and change.old.text,
                "new": change.new and change.new.text,
                "rank": change.rank,
                "reasons": change.reasons,
                "topic": owners[change.rank].key,
                "old_source": _source(change.old),
                "new_source": _source(change.new),
            }
            for change in comparison.changes
        ],
        "topics": [
            {name: getattr(topic, name) for name in _TOPIC_FIELDS} for topic in comparison.topics
        ],
        "items": _shares(comparison.items),
        "flags": [
            {"kind": f.kind, "item": f.item, "text": f.passage.text, "source": _source(f.passage)}
            for f in comparison.flags
        ],
        "gaps": [asdict(gap) for gap in comparison.gaps],
        "swaps": [asdict(swap) for swap in comparison.swaps],
        "amendment_reason": comparison.amendment_reason and comparison.amendment_reason.text,
    }


def _shares(items: Iterable[ItemShare]) -> list[dict[str, object]]:
    return [{"item": i.item, "title": i.title, "share_changed": round(i.share, 4)} for i in items]


def _source(passage: Passage | None) -> dict[str, object] | None:
    if passage is None:
        return None
    accession = passage.accession or None
    return {"accession": accession, "block": passage.block_id, "marks": passage.marks}
