"""How a command opens the store."""

from collections.abc import Iterator
from contextlib import contextmanager

from tieout import logs
from tieout.db import Database
from tieout.runtime.settings.general import Settings, read
from tieout.runtime.store import open_store


@contextmanager
def opened(default_log_level: str = "error") -> Iterator[tuple[Settings, Database]]:
    settings = read(Settings)
    logs.configure(settings.log_level or default_log_level)
    with open_store(settings) as db:
        yield settings, db
