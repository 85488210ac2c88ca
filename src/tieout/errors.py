"""Errors that are worded for the user, and that tell the queue what to do with a job."""


class TieoutError(Exception):
    """A fault whose message names the thing, the cause and the next step. A job is retried."""


class PermanentError(TieoutError):
    """Trying again cannot help, as with a malformed filing. A job fails at once."""


class ConfigError(PermanentError):
    """A setting is missing or wrong."""


class BusyError(TieoutError):
    """The other side cannot serve us now. A job backs off and spends no retry."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after
