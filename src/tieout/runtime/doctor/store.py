"""Checks of the database, its schema and its queue."""

from tieout.db import Connection, fetch_value, migrate
from tieout.jobs import control, fleet, records
from tieout.jobs.models import JobStatus
from tieout.pipeline.status import describe_pause
from tieout.runtime.doctor.findings import Diagnosis


def server(conn: Connection, *, is_embedded: bool) -> Diagnosis:
    version = fetch_value(conn, "SHOW server_version").split()[0]
    found = f"{'Embedded ' if is_embedded else ''}PostgreSQL {version}"
    if fetch_value(conn, "SELECT pg_is_in_recovery()"):
        fix = "Point TIEOUT_DATABASE_URL at the primary."
        return Diagnosis.fault("Database", f"{found} is a read-only standby. {fix}")
    query = """SELECT installed_version, current_setting('is_superuser')::boolean
               FROM pg_available_extensions WHERE name = 'vector'"""
    installed, may_install = conn.execute(query).fetchone() or (None, False)
    if not (installed or may_install):
        fix = "Install it on the server and have a superuser run: CREATE EXTENSION vector;"
        return Diagnosis.fault("Database", f"{found} has no pgvector in this database. {fix}")
    size = fetch_value(conn, "SELECT pg_size_pretty(pg_database_size(current_database()))")
    return Diagnosis.ok("Database", f"{found} with pgvector answers, and holds {size}.")


def schema(conn: Connection) -> Diagnosis:
    stored, wanted = migrate.stored_revision(conn), migrate.known_revisions()[-1]
    migrate.refuse_newer(stored)
    if stored == wanted:
        return Diagnosis.ok("Schema", f"At {stored}, the latest.")
    state = f"At {stored}, behind {wanted}" if stored else "The store is empty"
    return Diagnosis.warning(
        "Schema", f"{state}. Run `tieout db upgrade`, then this again for the remaining checks."
    )


def queue(conn: Connection) -> list[Diagnosis]:
    workers = fleet.live_workers(conn)
    served = {kind for worker in workers for kind in worker.types}
    problems = [describe_pause(pause) for pause in control.pauses(conn)]
    if unserved := sorted(records.longest_waits(conn).keys() - served):
        problems.append(
            f"Jobs wait, and no worker serves {', '.join(unserved)}. "
            "Start one with `tieout up` or `tieout worker`."
        )
    if failed := sum(d.count for d in records.depth(conn) if d.status is JobStatus.FAILED):
        problems.append(f"Failed jobs: {failed}. `tieout jobs list --status failed` says why.")
    fine = Diagnosis.ok("Queue", f"Nothing is stuck. Workers running: {len(workers)}.")
    return [Diagnosis.warning("Queue", problem) for problem in problems] or [fine]
