"""Hand the changed companies of the two zips to the workers, a shard to a job."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from tieout.core.fingerprint import fingerprint
from tieout.db import Connection, Database
from tieout.errors import PermanentError, TieoutError
from tieout.jobs import queue
from tieout.jobs.models import Job
from tieout.market.loading import building, refreshing, store
from tieout.market.loading.archives import BulkZip, ZipMember
from tieout.market.loading.store import StagedFiles, Stamps
from tieout.market.loading.tasks import LoadMarketShard

FACTS = "Archives/edgar/daily-index/xbrl/companyfacts.zip"
SUBMISSIONS = "Archives/edgar/daily-index/bulkdata/submissions.zip"

_NAME = re.compile(r"CIK(\d{10})(-submissions-\d+)?\.json", re.ASCII)
_LARGEST_CIK = 2**32 - 1
_JOBS_AHEAD = 48
"""More would fill the database with files that no worker is ready for."""


@dataclass
class LoadProgress:
    companies: int
    """In the zip of facts."""
    unchanged: int = 0
    loaded: int = 0
    failed: dict[int, str] = field(default_factory=dict)
    """By CIK, why each could not be read. The next load tries them again."""

    @property
    def done(self) -> int:
        return self.unchanged + self.loaded + len(self.failed)


def load(
    db: Database, facts: Path, submissions: Path, wait_for: Callable[[int], Job]
) -> Iterator[LoadProgress]:
    """Yields as it goes, and at least once. `wait_for` returns a job once it has finished."""
    with closing(BulkZip(facts)) as of_facts, closing(BulkZip(submissions)) as of_lists:
        members = dict(_by_cik(of_facts))
        lists = _lists(of_lists, members)
        held = db.run(store.stamps, members)
        changed: defaultdict[int, dict[int, Stamps]] = defaultdict(dict)
        for cik, member in members.items():
            if any(new := _changes(member, lists[cik], held.get(cik, Stamps()))):
                changed[store.shard_of(cik)][cik] = new
        progress = LoadProgress(len(members), len(members) - sum(map(len, changed.values())))
        yield progress
        waiting: deque[int] = deque()
        for shard, stamps in sorted(changed.items()):
            files = [
                StagedFiles(
                    cik=cik,
                    facts_stamp=new.facts,
                    facts=of_facts.gzipped(members[cik]) if new.facts else None,
                    profile_stamp=new.profile,
                    submissions=list(map(of_lists.gzipped, lists[cik] if new.profile else ())),
                )
                for cik, new in stamps.items()
            ]
            task = LoadMarketShard(shard, fingerprint(sorted(stamps.items()), length=12))
            waiting.append(db.run(_hand_over, files, task))
            if len(waiting) >= _JOBS_AHEAD:
                yield _counted(progress, wait_for(waiting.popleft()))
    for job_id in waiting:
        yield _counted(progress, wait_for(job_id))
    db.run(refreshing.begin)


def _by_cik(archive: BulkZip) -> Iterator[tuple[int, ZipMember]]:
    is_empty = True
    for member in archive.members():
        if (named := _NAME.fullmatch(member.name)) and int(named[1]) <= _LARGEST_CIK:
            is_empty = False
            yield int(named[1]), member
    if is_empty:
        raise PermanentError(
            f"{archive.path} has no file like CIK0000320193.json, as the SEC’s has."
        )


def _lists(archive: BulkZip, wanted: Mapping[int, object]) -> dict[int, list[ZipMember]]:
    """Each company's main list first, as it has the shortest name."""
    found: dict[int, list[ZipMember]] = {cik: [] for cik in wanted}
    for cik, member in _by_cik(archive):
        if cik in found:
            found[cik].append(member)
    return {cik: sorted(each, key=lambda member: len(member.name)) for cik, each in found.items()}


def _changes(facts: ZipMember, lists: list[ZipMember], held: Stamps) -> Stamps:
    """The stamps of the files that are new."""
    of_facts = building.stamp(facts.checksum, facts.size)
    of_lists = fingerprint([(each.checksum, each.size) for each in lists], length=16)
    return Stamps(
        facts=of_facts if of_facts != held.facts else None,
        profile=of_lists if lists and of_lists != held.profile else None,
    )


def _hand_over(conn: Connection, files: list[StagedFiles], task: LoadMarketShard) -> int:
    store.stage(conn, files)
    return queue.enqueue(conn, task).id


def _counted(progress: LoadProgress, job: Job) -> LoadProgress:
    if job.result is None:
        cause = job.error or "It was cancelled."
        raise TieoutError(
            f"Job {job.id} did not {job.description}. {cause} Load it again to carry on."
        )
    progress.loaded += cast(int, job.result["companies"])
    failed = cast(dict[str, str], job.result["failed"])
    progress.failed |= {int(cik): cause for cik, cause in failed.items()}
    return progress
