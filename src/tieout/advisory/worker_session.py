"""A worker's part in the service: whether it takes note jobs now, and the session that it is in."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from uuid import uuid4

from tieout.advisory import sessions
from tieout.advisory.models import ExitReason
from tieout.advisory.policy import Policy, in_force
from tieout.advisory.providers import Providers, model_of
from tieout.db import Database, StoreUnavailableError
from tieout.errors import BusyError, ConfigError, TieoutError
from tieout.jobs import codec
from tieout.jobs.execution import current_job
from tieout.logs import log

_MOST_ERRORS = 3
_WATCH_EVERY = 0.2


@dataclass(frozen=True)
class Patience:
    """In seconds."""

    policy: float = 0.5
    """How long the stored switches are taken on trust."""
    busy_host: float = 60
    """A host that is busy or away fails a session only after this long: it may be restarting."""
    rest: float = 30
    """The pause after a failed session, which keeps one bad worker from failing every job."""


@dataclass(frozen=True)
class OpenSession:
    policy: Policy
    id: str = field(default_factory=lambda: str(uuid4()))


class NoteWorker:
    def __init__(
        self, db: Database, base: Policy, providers: Providers, patience: Patience | None = None
    ) -> None:
        self.base = base
        self.providers = providers
        self._db = db
        self._patience = patience or Patience()
        self._policy: Policy | None = None
        self._trusted_until = self._resting_until = self._idle_since = 0.0
        self._errors = 0
        self._erring_since = 0.0
        self._running = 0
        self._session: OpenSession | None = None
        self._lock = threading.Lock()

    def is_open(self) -> bool:
        """The worker's gate. It is asked before each claim, so it never waits for a host."""
        return not self._current_policy().why_parked and time.monotonic() >= self._resting_until

    @contextmanager
    def working_on(self, symbol: str, job_id: int) -> Iterator[OpenSession]:
        """Opens a session if none is, and counts an error against it."""
        with self._lock:
            session = self._session_under(self._current_policy())
            self._running += 1
        try:
            yield session
            self._errors = 0
        except Exception as error:
            with self._lock, suppress(StoreUnavailableError):
                self._db.run(
                    sessions.count_error, session.id, symbol, job_id, codec.error_text(error)
                )
                if self._is_fatal(error) and session is self._session:
                    self._resting_until = time.monotonic() + self._patience.rest
                    self._end(ExitReason.ERROR)
            raise
        finally:
            with self._lock:
                self._running -= 1
                self._idle_since = time.monotonic()

    def close(self) -> None:
        with self._lock, suppress(StoreUnavailableError):
            try:
                self._end(ExitReason.SHUTDOWN)
            finally:
                self._session = None

    def _current_policy(self) -> Policy:
        if self._policy is None or time.monotonic() >= self._trusted_until:
            earlier, self._policy = self._policy, self._db.run(in_force, self.base)
            self._trusted_until = time.monotonic() + self._patience.policy
            if self._policy != earlier:
                threading.Thread(target=self._say_how, args=[self._policy], daemon=True).start()
        return self._policy

    def _say_how(self, policy: Policy) -> None:
        about = {"provider": policy.provider, "model": model_of(policy)}
        if policy.why_parked:
            log.info("advisory notes are parked", why=policy.why_parked)
        elif problem := self.providers.problem(policy):
            log.error("advisory notes cannot be written", problem=problem, **about)
        else:
            log.info("ready for advisory notes", idle_seconds=policy.idle_seconds, **about)

    def _session_under(self, policy: Policy) -> OpenSession:
        if self._session and _writer(self._session.policy) != _writer(policy):
            self._end(ExitReason.RECONFIGURED)
        if self._session is None:
            session = OpenSession(policy)
            self._db.run(sessions.begin, session.id, current_job().worker_id, *_writer(policy))
            self._session = session
            threading.Thread(target=self._watch, args=[session], daemon=True).start()
        return self._session

    def _watch(self, session: OpenSession) -> None:
        """Not the worker's own idle hook: research can keep it busy long after the last note."""
        while session is self._session:
            time.sleep(_WATCH_EVERY)
            with self._lock, suppress(StoreUnavailableError):
                if session is not self._session or self._running:
                    continue
                policy = self._policy or session.policy
                if policy.why_parked:
                    self._end(ExitReason.DISABLED)
                elif time.monotonic() - self._idle_since >= policy.idle_seconds:
                    self._end(ExitReason.IDLE)

    def _is_fatal(self, error: Exception) -> bool:
        if not self._errors:
            self._erring_since = time.monotonic()
        self._errors += 1
        if isinstance(error, BusyError):
            return time.monotonic() - self._erring_since > self._patience.busy_host
        return isinstance(error, ConfigError) or self._errors >= _MOST_ERRORS

    def _end(self, reason: ExitReason) -> None:
        if (session := self._session) is None:
            return
        self._db.run(sessions.end, session.id, reason)
        self._session = None
        log.info("session ended", session=session.id, reason=reason)
        # After a restart or an error the model will be wanted again at once.
        if reason not in (ExitReason.SHUTDOWN, ExitReason.ERROR) and not self._running:
            self._unload(session.policy)

    def _unload(self, policy: Policy) -> None:
        try:
            others = self._db.run(sessions.unended)
            if _writer(policy) not in {(other.provider, other.model_id) for other in others}:
                self.providers.unload(policy)
        except TieoutError as error:
            log.warning("model not unloaded", model=policy.model_id, cause=error)


def _writer(policy: Policy) -> tuple[str, str]:
    return policy.provider.value, model_of(policy)
