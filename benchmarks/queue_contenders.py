"""Three queues behind one interface, each set to take a single job at a time."""

import asyncio
import itertools
from dataclasses import dataclass

import asyncpg
import pgqueuer
import procrastinate
import uvloop

from tieout import logs
from tieout.db import Database, migrate
from tieout.jobs import queue
from tieout.jobs.tasks import Handler, Skipped, Task
from tieout.jobs.worker import Worker


@dataclass(frozen=True)
class Nothing(Task):
    type = "nothing"

    number: int


class Tieout:
    def __init__(self, url):
        self._db = Database(url)
        self._numbers = itertools.count()
        migrate.upgrade(self._db)

    def enqueue(self, count):
        self._db.run(queue.enqueue_all, [Nothing(next(self._numbers)) for _ in range(count)])

    def close(self):
        self._db.close()

    @staticmethod
    def serve(url, on_start):
        def run(_):
            on_start()
            return Skipped("nothing to do")

        logs.configure("warning")
        Worker(Database(url), [Handler(Nothing, run)], slots=1).run()


class Pgqueuer:
    """On asyncpg and uvloop, as its own command runs it."""

    def __init__(self, url):
        self._loop = asyncio.new_event_loop()
        self._conn = self._loop.run_until_complete(asyncpg.connect(url))
        self._queries = pgqueuer.Queries(pgqueuer.AsyncpgDriver(self._conn))
        self._loop.run_until_complete(self._queries.install())

    def enqueue(self, count):
        batch = self._queries.enqueue(["nothing"] * count, [None] * count, [0] * count)
        self._loop.run_until_complete(batch)

    def close(self):
        self._loop.run_until_complete(self._conn.close())

    @staticmethod
    def serve(url, on_start):
        async def main():
            driver = pgqueuer.AsyncpgDriver(await asyncpg.connect(url))
            manager = pgqueuer.QueueManager(pgqueuer.Queries(driver))

            @manager.entrypoint("nothing")
            async def run(_):
                on_start()

            await manager.run(batch_size=1)

        uvloop.run(main())


class Procrastinate:
    def __init__(self, url):
        self._app = procrastinate.App(connector=procrastinate.SyncPsycopgConnector(conninfo=url))
        self._app.open().schema_manager.apply_schema()

    def enqueue(self, count):
        self._app.configure_task("nothing").batch_defer(*[{}] * count)

    def close(self):
        self._app.close()

    @staticmethod
    def serve(url, on_start):
        app = procrastinate.App(connector=procrastinate.PsycopgConnector(conninfo=url))

        @app.task(name="nothing")
        async def run():
            on_start()

        app.run_worker(concurrency=1)


CONTENDERS = {"tieout": Tieout, "pgqueuer": Pgqueuer, "procrastinate": Procrastinate}
