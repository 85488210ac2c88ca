"""The one error of the parser, and the limits beyond which it is raised."""

from tieout.errors import PermanentError

MAX_BYTES = 600_000_000
MAX_NESTING = 5_000


class UnreadableFilingError(PermanentError):
    """The bytes are not a filing that Tieout reads. The message says what they are."""


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UnreadableFilingError(
            f"It holds more than {MAX_BYTES // 10**6} MB, which no real filing does."
            " Check that it is the right file."
        )
