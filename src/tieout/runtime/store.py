"""Open the store that the settings name, with its schema up to date."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import psycopg

from tieout.db import Database, migrate
from tieout.errors import ConfigError
from tieout.logs import redact
from tieout.runtime.embedded import postgres
from tieout.runtime.settings.general import Settings


@contextmanager
def database_url(settings: Settings) -> Iterator[str]:
    """The URL of a server that answers: the user's own, or else the embedded one."""
    if settings.database_url is None:
        with postgres.running(postgres.cluster_of(settings)) as url:
            yield url
        return
    url = settings.database_url.get_secret_value()
    try:
        psycopg.connect(url, connect_timeout=10).close()
    except psycopg.ProgrammingError:
        raise ConfigError(
            "TIEOUT_DATABASE_URL is not a PostgreSQL URL. "
            "It should look like postgresql://user@host:5432/database."
        ) from None
    except psycopg.OperationalError as error:
        cause = redact(str(error).splitlines()[0])
        raise ConfigError(f"Cannot reach the database at TIEOUT_DATABASE_URL: {cause}") from None
    yield url


@contextmanager
def open_store(settings: Settings) -> Iterator[Database]:
    with database_url(settings) as url, closing(Database(url, settings.pool_size)) as db:
        migrate.upgrade(db)
        yield db
