"""The ways in which EDGAR says no. Each asks for something different from the caller."""

from tieout.errors import BusyError, ConfigError, PermanentError


class ThrottledError(BusyError):
    """EDGAR has blocked this address for asking too fast."""


class UnavailableError(BusyError):
    """The network or EDGAR is down."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class BadReplyError(UnavailableError):
    """EDGAR answered 200, but not with the file."""


class IdentityError(ConfigError):
    """There is no identity to declare, or EDGAR rejected it."""


class NotOnEdgarError(PermanentError):
    """EDGAR has no such file."""
