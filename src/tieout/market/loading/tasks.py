"""The jobs that load a share of the market, and that bring one company up to date."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from tieout.db import Connection, Database
from tieout.edgar.client import Edgar
from tieout.jobs import codec
from tieout.jobs.tasks import Outcome, Priority, Result, Task
from tieout.market.loading import building, store
from tieout.market.loading.archives import inflated
from tieout.market.loading.building import CompanyUpdate
from tieout.market.loading.profiles import profile_of
from tieout.market.loading.store import StagedFiles, Stamps


@dataclass(frozen=True)
class LoadMarketShard(Task):
    type: ClassVar[str] = "market_load"
    priority: ClassVar[Priority] = Priority.LOW

    shard: int
    staged: str
    """A fingerprint of its files, so that no job which began earlier stands in for it."""

    def describe(self) -> str:
        return f"load part {self.shard + 1} of {store.SHARDS} of the market"


@dataclass(frozen=True)
class RefreshFiler(Task):
    type: ClassVar[str] = "market_refresh"
    priority: ClassVar[Priority] = Priority.LOW

    filer: int
    """Its CIK. The job is no part of a company's research, so it is not tied to one."""
    with_facts: bool = True

    def describe(self) -> str:
        return f"refresh the market's figures for CIK {self.filer}"


@dataclass(frozen=True)
class MarketUpdated:
    updates: Sequence[CompanyUpdate]
    read: Sequence[tuple[int, Stamps]] = ()
    failed: Mapping[int, str] = field(default_factory=dict)

    def save(self, conn: Connection) -> Result:
        store.save(conn, self.updates)
        store.unstage(conn, self.read)
        return {"companies": len(self.updates), "failed": dict(self.failed)}


def load_shard(task: LoadMarketShard, db: Database) -> Outcome:
    updates, read, failed = [], [], {}
    for cik in db.run(store.staged_ciks, task.shard):
        if files := db.run(store.staged, cik):
            read.append((cik, Stamps(files.facts_stamp, files.profile_stamp)))
            try:
                updates.append(_update_from(files))
            except Exception as error:  # noqa: BLE001 - one company must not stop the rest
                failed[cik] = codec.error_text(error).strip()
    return MarketUpdated(updates, read, failed)


def _update_from(files: StagedFiles) -> CompanyUpdate:
    pages = map(inflated, files.submissions)
    profile = profile_of(next(pages), pages) if files.submissions else None
    name, values = (
        building.from_facts(files.cik, inflated(files.facts)) if files.facts else ("", None)
    )
    return CompanyUpdate(
        cik=files.cik,
        name=name,
        profile=profile,
        profile_stamp=files.profile_stamp,
        values=values,
        facts_stamp=files.facts_stamp,
    )


def refresh_filer(task: RefreshFiler, db: Database, edgar: Edgar) -> Outcome:
    cik = task.filer
    profile = profile_of(edgar.file(f"submissions/CIK{cik:010d}.json"))
    facts = edgar.company_facts(cik) if task.with_facts else None
    stamp = building.stamp(zlib.crc32(facts), len(facts)) if facts else None
    held = db.run(store.stamps, [cik]).get(cik, Stamps())
    _, values = building.from_facts(cik, facts) if facts and stamp != held.facts else ("", None)
    return MarketUpdated([CompanyUpdate(cik, profile=profile, values=values, facts_stamp=stamp)])
